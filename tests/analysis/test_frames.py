import csv
import io
import pickle

import openpyxl
import pandas as pd
import pytest

import modernart_widget as ma
from tests.engine.playing import AWKWARD_NAMES, TABLES, on_sale, opening, played

FRAMES = ["sales", "bids", "ledger"]
GAME = played(AWKWARD_NAMES)


def rows(frame, *columns):
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in frame[list(columns)].to_numpy()]


@pytest.mark.parametrize("name", FRAMES)
def test_columns_and_dtypes_are_the_same_from_the_first_move_to_the_last(name):
    games = (ma.Game(AWKWARD_NAMES), played(AWKWARD_NAMES, until=lambda game: len(game.events) > 30))
    for game in games:
        assert list(getattr(game, name)().dtypes.items()) == list(getattr(GAME, name)().dtypes.items())


def test_a_sale_has_no_payout_until_it_is_settled():
    game = on_sale("yoko-open-1", (1, ma.Bid(12_000)), (2, ma.Pass()), (0, ma.Pass()))
    assert game.sales().to_csv(index=False).splitlines() == [
        "lot,round,artist,cards,auction,auctioneer,buyer,price,value,payout,profit",
        "1,1,yoko,1,open,Ada,Ben,12000,30000,,",
    ]


def test_sealed_bids_appear_only_once_they_are_opened():
    game = on_sale("yoko-sealed-1", (2, ma.Bid(7000)), (1, ma.Bid(7000)))
    assert game.bids().empty
    game.play(0, ma.Pass())
    assert rows(game.bids(), "player", "action", "amount", "won") == [
        ("Ada", "pass", None, False),
        ("Ben", "bid", 7000, True),
        ("Cleo", "bid", 7000, False),
    ]


def test_spoken_bids_appear_at_once():
    game = on_sale("yoko-open-1", (1, ma.Bid(5000)), (2, ma.Pass()))
    assert rows(game.bids(), "lot", "player", "amount", "value", "won") == [
        (1, "Ben", 5000, 30_000, False),
        (1, "Cleo", None, 30_000, False),
    ]


def test_declining_a_second_card_or_a_mystery_card_is_no_pass_in_an_auction():
    game = opening(
        *[(0, ma.Offer("yoko-double-1")), (0, ma.Pass()), (1, ma.AddCard("yoko-fixed-price-1"))],
        *[(1, ma.SetPrice(9000)), (2, ma.Pass()), (0, ma.Buy()), (1, ma.Pass())],
        hands=[["yoko-double-1"], ["yoko-fixed-price-1"]],
        mystery_hand=True,
    )
    assert rows(game.bids(), "auctioneer", "player", "action", "amount", "won") == [
        ("Ben", "Ben", "price", 9000, False),
        ("Ben", "Cleo", "pass", None, False),
        ("Ben", "Ada", "buy", 9000, True),
    ]


def test_the_ledger_has_both_sides_of_a_payment():
    game = on_sale("yoko-open-1", (1, ma.Bid(12_000)), (2, ma.Pass()), (0, ma.Pass()))
    assert rows(game.ledger(), "lot", "player", "reason", "other", "amount", "balance")[2:] == [
        (None, "Cleo", "start", None, 100_000, 100_000),
        (1, "Ben", "buying", "Ada", -12_000, 88_000),
        (1, "Ada", "selling", "Ben", 12_000, 112_000),
    ]


@pytest.mark.parametrize(("seats", "rules"), TABLES[::7], ids=str)
def test_the_three_tables_agree_with_each_other_and_with_everyones_money(seats, rules):
    game = played(seats, rules, seed=3)
    sales, bids, ledger = game.sales(), game.bids(), game.ledger()
    assert tuple(ledger.groupby("player", observed=False).amount.sum()) == game.balances
    assert sales.profit.sum() == ledger[ledger.reason.isin(["buying", "collecting"])].amount.sum()
    paid = rows(sales[sales.price > 0], "lot", "round", "auction", "buyer", "price")
    assert rows(bids[bids.won & (bids.amount > 0)], "lot", "round", "auction", "player", "amount") == paid


EXPORTS = {
    "whole": lambda game: game.sales(),
    "ledger": lambda game: game.ledger().query("amount < 0").sort_values("amount"),
    "column": lambda game: game.bids().player,
    "as text": lambda game: game.sales().astype({"buyer": str, "auctioneer": object}),
    "grouped": lambda game: game.sales().groupby("buyer", observed=True).price.sum(),
    "grouped twice": lambda game: game.sales().groupby(["round", "buyer"], observed=True)[["price"]].sum(),
    "counted": lambda game: game.sales().buyer.value_counts(),
    "rows counted": lambda game: game.sales().value_counts("buyer"),
    "pivoted": lambda game: game.sales().pivot_table("price", "round", "buyer", observed=True),
    "joined": lambda game: pd.concat([game.sales(), game.sales()]).merge(game.bids(), on="lot"),
    "pickled": lambda game: pickle.loads(pickle.dumps(game.sales())),
}


@pytest.mark.parametrize("way", EXPORTS)
def test_a_name_is_no_formula_in_an_exported_csv(way):
    cells = {cell for row in csv.reader(io.StringIO(EXPORTS[way](GAME).to_csv())) for cell in row}
    assert "'=1+1" in cells
    assert "=1+1" not in cells


def test_exporting_leaves_the_true_names_and_negative_numbers_alone(tmp_path):
    ledger = GAME.ledger()
    ledger.to_csv(tmp_path / "ledger.csv", columns=["player", "amount"], index=False)
    assert list(ledger.player[:5]) == AWKWARD_NAMES
    assert list(pd.read_csv(tmp_path / "ledger.csv").amount) == list(ledger.amount)


def test_a_name_is_no_formula_in_a_workbook(tmp_path):
    GAME.sales().to_excel(tmp_path / "sales.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "sales.xlsx").active
    assert {cell.data_type for row in sheet for cell in row if "=1+1" in str(cell.value)} == {"s"}


def test_a_name_is_neither_markup_nor_maths_in_a_notebook():
    markup = GAME.ledger().head()._repr_html_()
    assert "&lt;b&gt;Ada" in markup
    assert "<span>$</span>x<span>$</span>" in markup
