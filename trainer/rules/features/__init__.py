"""What a machine adds to its paytable: Ultimate X, Multi-Strike or a random multiplier.

Nothing outside a feature's own files, here and in `solver.methods`, asks which one a game has.
"""

from trainer.rules.features.base import Feature, StateField
from trainer.rules.features.multi_strike import MultiStrike
from trainer.rules.features.random_multiplier import RandomMultiplier
from trainer.rules.features.ultimate_x import UltimateX

#: By the name of their table in a paytable file.
FEATURES: dict[str, type[Feature]] = {
    kind.key: kind for kind in (UltimateX, MultiStrike, RandomMultiplier)
}
#: All that any feature can show, by name.
STATE_FIELDS: dict[str, StateField] = {
    field.name: field for kind in FEATURES.values() for field in kind.state_fields
}
