"""What the lessons' prose asserts: each phrase, with a condition that is run after the solved lesson.

A condition sees the notebook's variables, `near`, and `unit(n)`: n bidders with values from 0 to 100.
"""

FOUR_UNIFORM = "repr(market) == repr(unit(4))"
THREE_UNIFORM = "repr(market) == repr(unit(3))"

CLAIMS = {
    1: {
        "tiles of 30,000, 20,000 and 10,000": (
            "sorted(ma.play_game([Blunt] * 4, seed=1).tableau[0].values()) == [0, 0, 10_000, 20_000, 30_000]"
        ),
        "open auctions are best for sellers": "shares(dealer_sales).idxmax() == 'open'",
        "The open auction fetches most among Dealers": "experiment.Dealer.idxmax() == 'open'",
        "Among `Blunt` bots the order is reversed": "experiment.Blunt.sealed > experiment.Blunt.open + 0.1",
        "the two are nearly level": "abs(experiment.Shrewd.sealed - experiment.Shrewd.open) < 0.06",
        "The bars are close to these figures": (
            "near(experiment.Blunt.sealed, 3 / 4, 0.1) and near(experiment.Blunt.open, 1 / 2, 0.1)"
        ),
    },
    2: {
        "uniform between 0 and 100": FOUR_UNIFORM,
        "Bid 60, against any rivals": "lab.equilibrium('second-price', market)(60) == 60",
        "all three curves peak at the same place": "np.allclose(profits.idxmax(), 1)",
        "which is 60 for four bidders": "near(lab.simulate('english', market).revenue, 60, 0.3)",
        "Nobody can gain by changing alone": (
            "not any(lab.best_response('second-price', market, ring, seat=s).profitable for s in (0, 1))"
        ),
        "$U(80)$": (
            "near(lab.simulate('english', market).frame.query('78 < value_0 < 82').profit_0.mean(), "
            "expected_profit, 0.8)"
        ),
        "the whole premium comes out of the seller's revenue": (
            "near(1.25 * lab.simulate('english', market, drop_out_at).revenue, 60, 0.3)"
        ),
    },
    3: {
        "uniform between 0 and 100": FOUR_UNIFORM,
        "60 against three rivals and 72 against nine": (
            "np.allclose([lab.equilibrium('first-price', unit(n))(80) for n in (4, 10)], [60, 72])"
        ),
        "gains by deviating": "reply.profitable",
        "the share is 0.75, just where the curve above touches zero": (
            "gains.idxmin() == 0.75 and near(gains.min(), 0, 0.02)"
        ),
        "should therefore ask for first-price bids": (
            "(by_rho['first-price'] > by_rho['second-price'] + 1).iloc[1:].all()"
        ),
        "The best of them lies": (
            "near(bid(120, 3), lab.equilibrium('dutch', lab.PrivateValues(3, stats.uniform(50, 100)))(120))"
        ),
        "The lab finds no better reply": (
            "not lab.best_response('first-price', keen, bid_among_keen_rivals).profitable"
        ),
    },
    4: {
        "uniform between 0 and 100": FOUR_UNIFORM,
        "raises 60 on average": "near(results['second-price'].revenue, 60, 0.3)",
        "a highest value that averages 80": (
            "near(results['dutch'].frame.filter(like='value').max(axis=1).mean(), 80, 0.3)"
        ),
        "Five formats agree": "all(near(r.revenue, 60, 4 * r.revenue.se) for r in [*results.values()][:5])",
        "the only one in which the highest value can lose": (
            "list(summary.index[summary.efficiency < 1]) == ['once-around']"
        ),
        "half of 50, or 25, against a third of 100": (
            "near(lab.simulate('once-around', unit(2)).revenue, 25, 0.2) "
            "and near(lab.simulate('dutch', unit(2)).revenue, 100 / 3, 0.2)"
        ),
        r"\frac38 + \frac1{48} = \frac{19}{48}": (
            "near(lab.simulate('once-around', unit(3)).revenue, 100 * (3 / 8 + 1 / 48), 0.2)"
        ),
        "about 49, against 60": "[round(results[f].revenue) for f in ('once-around', 'dutch')] == [49, 60]",
        "the last seat is by far the best": (
            "results['once-around'].profits[3] > 2 * max(results['once-around'].profits[:3])"
        ),
        "whose mean is a quarter": "near(1 - lab.simulate('once-around', unit(2)).efficiency, inefficient)",
        "All bid more than their value": "near(solution.strategies[0](60), third_price_bid(60), 2)",
        "the seller earns what she did before": (
            "near(lab.simulate(third, market, solution.strategies).revenue, 60, 0.6)"
        ),
        "So the multiple is": (
            "near(np.sort(third_price_bid(frame.filter(like='value').to_numpy()))[:, -3].mean(), 60, 0.4)"
        ),
    },
    5: {
        "uniform between 0 and 100": THREE_UNIFORM,
        "about 63": "round(lab.optimal_reserve(market, format='posted-price')) == 63",
        "50 if you must buy": "near(curves['posted price, must buy'].idxmax(), 50, 2)",
        "A reserve of 50 is best, however many": "np.allclose(reserves['best reserve'], 50)",
        "which is 50 for three buyers": (
            "near(lab.optimal_reserve(market, format='posted-price', seller=lab.Seller(must_buy=True)), 50)"
        ),
        "any reserve up to the best one does nearly as well": (
            "curves.iloc[:, 0].loc[:50].min() > 0.9 * curves.iloc[:, 0].max()"
        ),
        "one more bidder is worth more than the best reserve": (
            "(reserves['no reserve, one more bidder'] > reserves['revenue with it']).all()"
        ),
        "About 58.7": (
            "near(58.7, price) and near(58.7, lab.optimal_reserve("
            "market, format='posted-price', seller=lab.Seller(60, must_buy=True)), 0.05)"
        ),
    },
    6: {
        "uniform between 50 and 250": "'low=50, high=250' in repr(market)",
        r"Here $\varepsilon$ is 20": "'noise=20)' in repr(market)",
        "loses about 7": "round(sum(careless.profits)) == -7",
        "the curse is 12": "near(sum(lab.simulate('dutch', market, lambda x: x).profits), -12, 0.1)",
        "these are 8, 6 and 4": (
            "np.allclose([sum(lab.simulate(f, lab.CommonValue(4, high=1e6)).profits) for f in kept.index], "
            "[8, 6, 4], atol=0.1)"
        ),
        "it finds a little less": "((kept / [8, 6, 4]).between(0.85, 1)).all()",
        "the painting is likely to pay more": (
            "notes.query('played == 1').groupby('held').payout.mean().is_monotonic_increasing"
        ),
        "it says most early in the round": "(means.max() - means.min()).idxmax() <= 2",
        "guess and payout agree": "near(notes.guess.mean(), notes.payout.mean())",
        "expects more than the painting pays": "keenest.guess.mean() > keenest.payout.mean() + 500",
        "revenue equivalence does hold": "near(wallets['first-price'], wallets['english'], 0.7)",
        "At what price do you drop out?": "lab.equilibrium('english', market)(160, dropouts=(130,)) == limit",
    },
    7: {
        "private values between 0 and 100": THREE_UNIFORM,
        "worth 80 to the seller": "OWN == 80",
        "40 with the last word and 60 on the clock": "list(curves.idxmax()) == [60, 40]",
        # In each pair, the change in the lead from buying and from passing.
        "a painting that pays 30,000 breaks even at 30,000": (
            "near(lead_change(0, [30_000, 0, 0]), lead_change(0, [0, 30_000, 0]))"
        ),
        "at 24,000": "near(lead_change(6_000, [24_000, 0, 0]), lead_change(0, [6_000, 0, 0]))",
        "at about 17,000": (
            "[lead_change(30_000 - p, [0] * 3) > lead_change(p, [30_000 - p, 0, 0]) "
            "for p in (17_000, 17_500)] == [True, False]"
        ),
        "The peak is near the theory's mark": "near(gains.mean().idxmax(), 4 / 7, 0.15)",
        "much worse than never buying them": "gains[1].mean() < -2 * gains.mean().max() < 0",
    },
    8: {
        "wins a quarter of the games": "result.standings.win_share['share 0.7'] == 0.25",
        "neither of the other shares does better": "result.standings.index[0] == 'share 0.7'",
        "an average bot often does as well": "stats.binom.sf(5, 20, 0.25) > 1 / 3",
        "In 95% of tournaments": "near(2 * stats.norm.cdf(1.96) - 1, 0.95, 0.001)",
        r"1.96\,\sqrt": "near(stats.norm.ppf(0.975), 1.96)",
        "20 games leave a margin of 19 percentage points": "round(196 * (0.25 * 0.75 / 20) ** 0.5) == 19",
    },
}
