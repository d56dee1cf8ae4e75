import pytest
from scipy import stats

import modernart_widget as ma
from modernart_widget import lab
from tests.classroom.experiment.playing import Student


def signals(**options):
    return list(Student("first-price", **options).play().widget.results.signal)


def test_the_draws_follow_from_the_seed_and_the_name():
    assert signals(name="Zoë Li") == signals(name=" ZOE\u0308  li ")
    assert len({tuple(draws) for draws in (signals(), signals(name="Ben"), signals(seed=2))}) == 3


def test_each_treatment_has_its_own_terms_and_draws():
    parts = [
        "dutch",
        {"format": "dutch", "rounds": 1},
        {"format": "english", "market": lab.Wallet(), "reserve": 0},
    ]
    results = Student(parts, rounds=2, reserve=10).play().widget.results
    assert results[["treatment", "round", "bidders", "reserve"]].to_numpy().tolist() == [
        *([1, 1, 4, 10], [1, 2, 4, 10], [2, 1, 4, 10], [3, 1, 2, 0], [3, 2, 2, 0])
    ]
    assert results.signal.is_unique


def test_without_a_name_nothing_is_drawn_until_one_is_given():
    student = Student("first-price", name=None)
    assert "refused" in student.send("next")
    for unusable in ("", "  ", "\u200b", "a\0b", "\ud800", "x" * 81):
        assert student.send("name", name=unusable)["refused"]["key"] == "lab.refused.name"
    assert (student.phase, student.sale) == ("name", None)
    student.send("name", name="Ada")
    assert list(student.play().widget.results.signal) == signals()


def test_the_hub_user_is_the_default_name(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "s1234")
    assert Student("first-price", name=None).snapshot["name"] == "s1234"


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("frist-price", {}, "Did you mean 'first-price'"),
        ("dutch", {"round": 3}, "Did you mean 'rounds'"),
        ("dutch", {"rounds": 0}, "rounds must be a whole number from 1 to 200"),
        ("dutch", {"robots": "naiv"}, "Did you mean 'naive'"),
        ("dutch", {"robots": ["naive"]}, "has 3 rivals"),
        ("dutch", {"robots": 0.8}, "robots must be"),
        ("dutch", {"robots": lambda value: -1}, "Robot 1 bid -1"),
        ("english", {"robots": lambda value, dropouts: dropouts[0]}, "Robot 1 raised IndexError"),
        ("dutch", {"price": 5}, "did you mean reserve="),
        ("dutch", {"reserve": 1e6}, "far above the values"),
        ("dutch", {"seconds": 0}, "seconds must be a number from 1"),
        ("dutch", {"seed": -1}, "seed must be a whole number from 0"),
        ("dutch", {"name": 7}, "name must be text"),
        ("dutch", {"name": "x" * 81}, "up to 80"),
        ("dutch", {"save_to": "ada.csv"}, "must be a folder"),
        ("dutch", {"language": "dee"}, "Did you mean 'de'"),
        ("dutch", {"market": lab.PrivateValues(31)}, "from 2 to 30"),
        ("dutch", {"market": lab.PrivateValues(2, stats.uniform(0, 1e-6))}, "differ by"),
        ("once-around", {"market": lab.CommonValue()}, 'bluffing. Choose robots="naive"'),
        ([], {}, "number of treatments"),
        (["dutch", "englisch"], {}, "Treatment 2: .*Did you mean 'english'"),
        ([{"format": "dutch", "robot": "naive"}], {}, "Did you mean 'robots'"),
        ([{"rounds": 2}], {}, "needs a format"),
    ],
)
def test_a_mistake_in_the_call_is_named_at_once(format, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ma.Experiment(format, **options)


def test_the_static_fallback_shows_the_rounds_and_keeps_a_name_as_text():
    student = Student("first-price", name="<b>Ada</b>", language="de").play(lambda value: 12.5, rounds=2)
    page = student.widget._repr_mimebundle_()[0]["text/html"]
    assert "&lt;b&gt;Ada&lt;/b&gt;" in page
    assert "2 von 3 Runden" in page
    assert page.count("<td>12.5</td>") >= 2
