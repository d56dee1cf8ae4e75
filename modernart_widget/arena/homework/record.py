"""What is known of one student's submission after loading."""

from dataclasses import dataclass

from modernart_widget.sandbox.pickling import PickledBot


@dataclass(frozen=True)
class Submission:
    """One student's bot, or else the reason why there is none."""

    name: str
    file: str = ""  # the one that was run, as the download names it
    pickled: PickledBot | None = None
    what: str = ""  # which of the file's bots was taken, such as "the variable `bot`"
    problem: str = ""  # completes "It was not loaded, because…"
    traceback: str = ""  # of the problem
    remarks: tuple[str, ...] = ()  # whole sentences, for the instructor and the student alike
    cells: tuple[str, ...] = ()  # the text of the file's code cells; a script is one cell
    own_name: str = ""  # of the file, as the student named it

    @property
    def leans_on(self) -> tuple[str, ...]:
        return self.pickled.leans_on if self.pickled else ()

    @property
    def summary(self) -> str:
        return " ".join(
            [f"Not loaded, because {self.problem}." if self.problem else "Loaded.", *self.remarks]
        )
