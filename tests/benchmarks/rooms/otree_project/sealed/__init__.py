"""The least that a live page can do with a sealed bid: store it, and tell the group who has bid."""

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models


class C(BaseConstants):
    NAME_IN_URL = "sealed"
    PLAYERS_PER_GROUP = 4
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    bid = models.IntegerField()


class Bid(Page):
    @staticmethod
    def live_method(player, amount):
        player.bid = amount
        return {0: {"group": player.group_id, "seat": player.id_in_group}}


page_sequence = [Bid]
