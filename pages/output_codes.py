"""Error-correcting output codes: code books, the bits' learners, and decoding."""

from collections.abc import Callable
from dataclasses import replace

from ensembles.catalog.codes import CODE
from ensembles.core.settings import SEED, Choice, Several, Step, Whole
from ensembles.experiments.codes import digits
from ensembles.experiments.codes.words import Code, Coded, decode_point, fit_code, survival
from ensembles.figures.codes import decoding, learners, length, matrix
from ensembles.figures.codes.bits import bit_by_bit
from ensembles.methods.adaboost import adaboost
from ensembles.methods.output_codes import agreement, learn_bits
from ensembles.theory import codes
from ensembles.ui import address
from ensembles.ui.charts import Pick, chart, sweep
from ensembles.ui.compute import compute
from ensembles.ui.controls import control, more_settings
from ensembles.ui.datasets import dataset_control, footnote
from ensembles.ui.lesson import (
    BreakIt,
    Outcome,
    Prediction,
    Tab,
    formula,
    lesson,
    refuse,
    source,
    what_happened,
)
from ensembles.ui.stage import stage

KIND = replace(CODE, default="exhaustive")
LENGTH = Whole("length", "Bits in the code", 1, digits.LONGEST, 15)
CLASSES = Whole("classes", "Classes", 2, 30, 5)
LEARNER = Choice(
    "learner",
    "Learner for each bit",
    {
        "tree": "Tree",
        "stump": "Stump",
        "logistic": "Logistic regression",
        "neighbours": "Nearest neighbour",
    },
    "tree",
)
TRAINING_DIGITS = Whole("size", "Training digits", 50, 950, 300, 50)
BUILDERS: dict[str, Callable[..., object]] = {
    "random": codes.random_code,
    "exhaustive": codes.exhaustive_code,
    "one-vs-rest": codes.one_vs_rest_code,
    "shortest": codes.shortest_code,
}


def code_control() -> Code:
    kind = control(KIND)
    return Code(kind, control(LENGTH), address.value(SEED)) if kind == "random" else Code(kind)


def coded_points() -> Coded:
    code = code_control()
    many_classes = ("blobs", "iris", "wine", "penguins")
    data = dataset_control("blobs", among=many_classes, classes=5, size=200, front=())
    with more_settings():
        learner = control(LEARNER)
    if obstacle := code.obstacle(len(set(data.y)), digits.LONGEST):
        refuse(obstacle)
    return compute(fit_code, data, code, learner)


def digit_controls() -> tuple[int, int]:
    with more_settings():
        size, seed = control(TRAINING_DIGITS), control(SEED)
    footnote(digits.CREDIT)
    return size, seed


def show_book() -> None:
    code, n_classes = code_control(), control(CLASSES)
    if code.kind == "random":
        with more_settings():
            control(SEED)
    if obstacle := code.obstacle(n_classes, codes.exhaustive_bits(codes.MOST_EXHAUSTIVE_CLASSES)):
        refuse(obstacle)
    n_bits = sweep(compute(matrix.matrix_sweep, code, n_classes), key="book")["bits"]
    book = code.book(n_classes)[:, :n_bits]
    what_happened(matrix.matrix_outcome(book))
    formula(
        matrix.distance_formula(book),
        "$d$ is the **minimum distance**: the number of bits in which the closest two words "
        "differ. Each wrong bit moves a word one step, and until it is half-way to another code "
        "word, its own is still the nearest.",
    )
    source(BUILDERS[code.kind], codes.minimum_distance)


def show_bits() -> None:
    run = compute(bit_by_bit, coded_points())
    step = stage(run.scene, key="bits", step=Step(default=11))
    what_happened(run.outcomes[step - 1])
    formula(
        run.formulas[step - 1],
        "$C$ is the code book and $y$ a point's class. A column has a bit for each class, and "
        "every training point takes its class's bit as its new label.",
    )
    source(learn_bits, agreement)


def show_flips() -> None:
    run = coded_points()
    if not len(run.pickable):
        refuse("No test point belongs to a class that was trained on. Add more points.")
    numbers = [str(bit + 1) for bit in range(run.model.code_book_.shape[1])]
    flips = Several("flips", "Flipped bits", {number: number for number in numbers}, ())
    points = Whole("point", "Test point", 1, len(run.pickable), 1)
    flipped, point = control(flips), address.value(points) - 1

    def picked(pick: Pick) -> None:
        if pick.figure == 0:
            address.change(points, pick.index + 1)
            address.change(flips, ())
        else:
            address.change(flips, tuple(set(address.value(flips)) ^ {numbers[pick.index[1]]}))

    word = decode_point(run, point, tuple(int(number) - 1 for number in flipped))
    chart(
        decoding.points_figure(run, compute(decoding.regions, run), point),
        decoding.word_figure(run, word),
        key="flips",
        caption=decoding.caption(run, word),
        on_pick=picked,
    )
    what_happened(decoding.decoding_outcome(run, word))
    formula(
        decoding.decoding_formula(word),
        "$h_b(x)$ is bit $b$ of the word, and $C_{k,b}$ is that bit of class $k$'s code word. The "
        "sum counts the red dots in row $k$: the **Hamming distance**.",
    )
    source(codes.hamming, codes.decode)


def show_length() -> None:
    depth = control(Whole("depth", "Tree depth", 1, 20, 20))
    size, seed = digit_controls()
    run = compute(digits.lengths, size, depth, seed)
    n_bits = sweep(compute(length.length_sweep, run), key="length", height=360)["bits"]
    what_happened(length.length_outcome(run, n_bits))
    formula(
        length.length_formula(run, n_bits),
        "$L$ is the length and $p$ the share of bits that are wrong, on the first split. Both "
        "numbers are averages. The guarantee covers the worst case: in a long code, most words a "
        "little past it are still read rightly.",
    )
    source(codes.random_code, learn_bits)


def show_boosted() -> None:
    depth = control(Whole("depth", "Tree depth", 1, 3, 2))
    n_bits = control(replace(LENGTH, low=digits.FEWEST_BITS, default=21))
    with more_settings():
        rounds = control(Whole("rounds", "Rounds to fit", 2, 30, 10))
    size, seed = digit_controls()
    run = compute(digits.boost_bits, size, depth, n_bits, rounds, seed)
    r = sweep(compute(learners.boosted_sweep, run), key="boosted")["round"]
    what_happened(learners.boosted_outcome(run, r))
    formula(
        learners.boosted_formula(run, r),
        r"$h_{b,t}$ is the tree of round $t$ for bit $b$, and $\alpha_{b,t}$ the weight of its "
        "vote. This is one split of the digits, so try other seeds before you trust a small gap.",
    )
    source(learn_bits, adaboost)


def show_neighbours() -> None:
    neighbours = control(Whole("neighbours", "Neighbours", 1, 15, 1, 2))
    size, seed = digit_controls()
    run = compute(digits.trees_and_neighbours, size, neighbours, seed)
    n_bits = sweep(compute(learners.neighbours_sweep, run), key="neighbours")["bits"]
    what_happened(learners.neighbours_outcome(run, n_bits))
    formula(
        learners.neighbours_formula(run, n_bits),
        "If the bits erred independently, the two columns would be about equal. With one "
        "neighbour, every bit copies the same training digit, so the word is always that digit's "
        "code word.",
    )
    source(learn_bits, digits.trees_and_neighbours)


def flip_past_the_guarantee() -> Outcome:
    book = codes.exhaustive_code(5)
    share = survival(book, codes.correctable(codes.minimum_distance(book)) + 1)
    return Outcome(
        "never" if share < 0.25 else "half" if share < 0.75 else "mostly",
        f"We tried every way, and {share:.0%} decode rightly. To do harm, all four flips must fall "
        "where the word differs from the same rival, and even that only makes a tie.",
    )


def race_bagging() -> Outcome:
    coded, bagged = compute(digits.code_against_bagging, TRAINING_DIGITS.default, 0)
    return Outcome(
        "same" if abs(coded - bagged) < 0.01 else "code" if coded < bagged else "bagging",
        f"The code errs {coded:.1%} and bagging {bagged:.1%}, over {digits.SPLITS} splits. Bagged "
        "trees all answer the same question; the code's trees each answer another one.",
        length.bagging_figure(coded, bagged),
    )


lesson(
    "Can an ensemble correct its own mistakes?",
    "Give each class a **code word** of bits, and train one member to predict each bit. For a new "
    "point the members spell a word, and the nearest code word wins.",
    tabs=[
        Tab(
            "book",
            "Code words",
            show_book,
            "The farther apart the words, the more members can be wrong. Press play.",
        ),
        Tab(
            "bits",
            "One member per bit",
            show_bits,
            "Each column of the code book splits the classes into two groups, and one member "
            "learns just that split. Step through the bits: every member sees the same points, "
            "but a different problem.",
        ),
        Tab(
            "flip",
            "Flip bits",
            show_flips,
            "The top row is the word that the members spell for the ringed point. Flip its bits "
            "until it is decoded wrongly. How few flips will do? How many can it survive?",
        ),
        Tab(
            "length",
            "Code length",
            show_length,
            "Ten handwritten digits, and a tree for each bit. Four bits can number ten classes, "
            "but then one wrong tree can change the answer.\n\nDrag the length. A longer code "
            "makes more wrong bits, not fewer. But their share of the word stays about the same, "
            "and it takes worse luck for them to add up to another code word.",
        ),
        Tab(
            "boosted",
            "Boosted bits",
            show_boosted,
            "One bit may ask whether a digit is a 0, 3, 4 or 7, which is hard for a small tree. So "
            "let AdaBoost learn each bit. Boosting makes wrong bits rarer, and the code corrects "
            "many of those that remain.",
        ),
        Tab(
            "neighbours",
            "Nearest neighbours",
            show_neighbours,
            "A code corrects scattered mistakes. Nearest neighbours look at the same few training "
            "digits whichever bit they are asked about, so their bits go wrong together.\n\nEach "
            "mark is a wrong bit, and each row a test digit that has some.",
        ),
    ],
    predictions=[
        Prediction(
            "past-the-guarantee",
            "The exhaustive code for 5 classes has 15 bits and is sure to correct 3. We flip 4, "
            "chosen at random. How often is the word still decoded rightly?",
            {"never": "Hardly ever", "half": "About half the time", "mostly": "Most of the time"},
            flip_past_the_guarantee,
        ),
        Prediction(
            "bagging",
            f"We can afford {digits.LONGEST} deep trees to read handwritten digits. Is it better "
            "to bag them, or to give each one bit of a random code?",
            {"bagging": "Bag them", "same": "It hardly matters", "code": "Use the code"},
            race_bagging,
        ),
    ],
    break_it=[
        BreakIt(
            "Flip one bit of the shortest code",
            "With four classes and two bits, every possible word is some class's code word. There "
            "is no slack, so any wrong bit is a wrong answer.",
            {"tab": "flip", "code": "shortest", "classes": "4", "flips": "1"},
        ),
        BreakIt(
            "Read digits with four bits",
            "One deep tree can read all ten digits. Four bits correct nothing, and give four trees "
            "a chance to spoil the answer: worse than no code.",
            {"tab": "length", "bits": "4"},
        ),
    ],
)
