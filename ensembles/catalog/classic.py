"""Bagging, forests and AdaBoost."""

from dataclasses import replace

from ensembles.catalog.base_learners import DEPTH
from ensembles.catalog.method import Method
from ensembles.core.settings import Choice
from ensembles.methods.adaboost import AdaBoostClassifier, adaboost
from ensembles.methods.bagging import BaggingClassifier, BaggingRegressor, bag
from ensembles.methods.forest import ForestClassifier, ForestRegressor

VOTING = Choice(
    "voting",
    "Voting",
    {"hard": "Hard: one vote each", "soft": "Soft: mean probability"},
    "hard",
    help="In regression the members are always averaged.",
)
ALGORITHM = Choice(
    "algorithm", "Algorithm", {"samme": "SAMME", "m1": "M1", "real": "Real"}, "samme",
    help="M1 and SAMME are the same for two classes. Real AdaBoost's members vote with confidence.",
)  # fmt: skip
ALGORITHM_NAMES = {"samme": "SAMME", "m1": "M1", "real": "real"}
FOREST_DEPTH = replace(DEPTH, default=20)

ROWS = (
    Method(
        "bagging",
        "Bagging",
        "Every member learns from its own bootstrap sample, and all get one vote.",
        "bagging",
        bag,
        classifier=lambda o: BaggingClassifier(
            o.member, o.size, voting=o[VOTING], random_state=o.seed
        ),
        regressor=lambda o: BaggingRegressor(o.member, o.size, random_state=o.seed),
        settings=(VOTING,),
        base="tree",
    ),
    Method(
        "forest",
        "Random forest",
        "Bagged deep trees that may use only a random few of the features at each split.",
        "forests",
        bag,
        classifier=lambda o: ForestClassifier(
            o.size, max_depth=o[FOREST_DEPTH], voting=o[VOTING], random_state=o.seed
        ),
        regressor=lambda o: ForestRegressor(o.size, max_depth=o[FOREST_DEPTH], random_state=o.seed),
        settings=(FOREST_DEPTH, VOTING),
        member_name="Tree",
    ),
    Method(
        "adaboost",
        "AdaBoost",
        "Each member concentrates on the points that earlier ones got wrong; better members get"
        " larger votes.",
        "adaboost",
        adaboost,
        classifier=lambda o: AdaBoostClassifier(
            o.member,
            n_estimators=o.size,
            algorithm=ALGORITHM_NAMES[o[ALGORITHM]],
            random_state=o.seed,
        ),
        settings=(ALGORITHM,),
        base="stump",
        member_name="Round",
    ),
)
