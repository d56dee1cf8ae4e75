from .base import Bot as Bot
from .coach.advice import advise as advise
from .dealer import Dealer as Dealer
from .expert import Expert as Expert
from .simple import Cautious as Cautious
from .simple import Random as Random
from .valuation import estimate as estimate
