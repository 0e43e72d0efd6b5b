"""Typed answers are read as people write them, and an entry with two readings is never guessed at."""

import math
import random
import sys
import unicodedata

import mpmath
import pytest

from explorer.messages import InputError
from explorer.notation.expressions import parse_answer, readings_of
from explorer.notation.typed import parse_number, parse_numbers, parse_whole

E = math.e
ln = math.log

ONE_READING = {
    "0.5(1-0.5)": 0.25,
    "(1-0.5)(1+0.5)": 0.75,
    "(1-0.25)4": 3,
    "3e^2": 3 * E**2,
    "2 ln 2": 2 * ln(2),
    "2pi": 2 * math.pi,
    "2exp(1)": 2 * E,
    "4.5 x 10^-2": 0.045,
    "4.5X10**-2": 0.045,
    "4.5×10⁻²": 0.045,
    "4,5·10⁻2": 0.045,
    "–0.25": -0.25,
    "-2^2": -4,
    "2^3^2": 512,
    "1 - -2": 3,
    "-ln 1e-3": ln(1000),
    "5e-1": 0.5,
    "2.5E+3": 2500,
    "2e+03": 2000,
    "ln 2^3": ln(8),
    "ln(2)^3": ln(2) ** 3,
    "ln 2/ln 10": math.log10(2),
    "ln 2 + ln 3": ln(6),
    "-0.5ln0.5-0.5ln0.5": ln(2),
    "-In(0.5)": ln(2),
    "-ln 50%": ln(2),
    "-ln 0": math.inf,
    "−∞": -math.inf,
    "e^2/11.107": E**2 / 11.107,
    "e^1000/(e^1000+e^999)": 1 / (1 + 1 / E),
    "e^{-1}": 1 / E,
    "1/[1+e^(-2)]": 1 / (1 + E**-2),
    "√2": math.sqrt(2),
    "1:4": 0.25,
    "½(0.3)²": 0.045,
    "1½": 1.5,
    "66.5 %": 0.665,
    "1 - 25%": 0.75,
    # Dead keys.
    "e⁻1": 1 / E,
    "e⁰.5": E**0.5,
    "e⁰,5": E**0.5,
    "e¹0": E**10,
    "e⁽1/2)": E**0.5,
    "e²+e¹+e⁰": E**2 + E + 1,
    "e²-1": E**2 - 1,
    "e^^2": E**2,
    "eˆ2": E**2,
    "2ê": 2**E,
    # Real superscripts.
    "e⁻⁰·⁵": E**-0.5,
    "e¹⁺²": E**3,
    # A name or some working in front.
    "z = 1,5": 1.5,
    "∂L/∂z₁ ≈ −0.335": -0.335,
    "=1/4": 0.25,
    "~0.67": 0.67,
    "x = 2x3": 6,
    "a = 7.389/11.107 = 0.665.": 0.665,
    "1+1=": 2,
    # Decimal marks and thousands.
    "0,665": 0.665,
    "0'665": 0.665,
    ",5": 0.5,
    "1.386": 1.386,
    "0,5*1,386": 0.693,
    "7,389/11,107": 7389 / 11107,
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "1,000,000": 1e6,
    "3/1 000": 0.003,
    # A Chinese input method.
    "０。５（１－０。５）": 0.25,
    "e……2、【1+e】": E**2 / (1 + E),
    "ｚ＝－ｌｎ　５０％": ln(2),
    "0.25。": 0.25,
    "\u202d0.25\u202c": 0.25,
}

TWO_READINGS = {
    "-ln 1/4": {"−ln(1)/4": 0, "−ln(1/4)": ln(4)},
    "ln 1/exp(2)": {"ln(1)/exp(2)": 0, "ln(1/exp(2))": -2},
    "ln 2e": {"ln(2) × e": ln(2) * E, "ln(2 × e)": ln(2) + 1},
    "√1/4": {"sqrt(1)/4": 0.25, "sqrt(1/4)": 0.5},
    "3/1,000": {"3/1": 3, "3/1000": 0.003},
    "3/1.000": {"3/1": 3, "3/1000": 0.003},
    "1386/1,000": {"1386/1": 1386, "1386/1000": 1.386},
    "7,850": {"7.85": 7.85, "7850": 7850},
    "1/2e": {"(1/2) × e": E / 2, "1/(2 × e)": 0.5 / E},
    "1/2(0.3)^2": {"(1/2) × 0.3^2": 0.045, "1/(2 × 0.3^2)": 1 / 0.18},
    "2e+1": {"20": 20, "2 × e + 1": 2 * E + 1},
    "e^2+2e-1": {"e^2 + 0.2": E**2 + 0.2, "e^2 + 2 × e − 1": E**2 + 2 * E - 1},
}

REFUSED = {
    "": "not finished",
    "e^": "not finished",
    "ln(2": "still open",
    "2)": "never opened",
    "2 3": "neither a number",
    "1 1/2": "neither a number",
    "e2": "neither a number",
    "z >= 3": "neither a number",
    "__import__('os')": "neither a number",
    "1,2,3": "not a number",
    "log 2": "Write ln",
    "1/0": "no value",
    "ln(-1)": "no value",
    "inf-inf": "no value",
    "9^9^9^9": "no value",
    "1e308*10": "beyond the range",
    "(" * 100 + "1" + ")" * 100: "nested more than 40",
    "2" + "(2" * 60: "nested more than 40",
    "-" * 5000 + "1": "more than 250",
}


@pytest.mark.parametrize("typed", ONE_READING)
def test_an_entry_with_one_reading(typed):
    assert parse_answer(typed) == pytest.approx(ONE_READING[typed], rel=1e-12)


@pytest.mark.parametrize("typed", TWO_READINGS)
def test_an_entry_with_two_readings_gives_both_and_no_value(typed):
    assert {reading.text: reading.value for reading in readings_of(typed)} == pytest.approx(
        TWO_READINGS[typed]
    )
    with pytest.raises(InputError, match="could mean"):
        parse_answer(typed)


@pytest.mark.parametrize("typed", REFUSED, ids=lambda typed: typed[:20])
def test_a_refusal_names_its_cause(typed):
    with pytest.raises(InputError, match=REFUSED[typed]):
        parse_answer(typed)


def test_where_the_language_has_a_decimal_comma_only_a_round_divisor_is_in_doubt():
    assert [reading.value for reading in readings_of("1,386", decimal_comma=True)] == [1.386]
    assert [reading.value for reading in readings_of("3/1,000", decimal_comma=True)] == [3, 0.003]


def test_nan_is_an_answer():
    assert math.isnan(parse_answer("NaN"))


def test_every_dash_is_a_minus_in_every_kind_of_field():
    characters = map(chr, range(sys.maxunicode + 1))
    for dash in ["−", *(each for each in characters if unicodedata.category(each) == "Pd")]:
        assert parse_answer(f"1{dash}3") == parse_number(f"{dash}2") == parse_whole(f"{dash}2") == -2
        assert parse_numbers(f"[{dash}2, 1e{dash}1]") == [-2, 0.1]


class Writer:
    """Makes up a sum as a person would write it, and works out its value with mpmath as it goes.

    Each method returns a text and its value. Nothing here parses, so it shares no mistake with the app.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.decimal_mark = self.random.choice(".,。'")
        self.minus = self.random.choice("-−–—")
        self.has_dead_keys = self.random.random() < 0.5
        # Whether it has left out brackets that some readers would want.
        self.was_careless = False

    def entry(self):
        text, value = self.sum(depth=2)
        text = self.random.choice(["", "", "z = ", "L≈"]) + text
        if self.random.random() < 0.2:
            text = "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)
        return text, value

    def sum(self, depth):
        text, value = self.term(depth)
        if self.random.random() < 0.3:
            text, value = self.minus + text, -value
        for _ in range(self.random.randrange(3)):
            term, term_value = self.term(depth)
            if self.random.random() < 0.5:
                text, value = f"{text} + {term}", value + term_value
            else:
                text, value = f"{text} {self.minus} {term}", value - term_value
        return text, value

    def term(self, depth):
        kind = self.random.choice(["factor", "times", "implied", "over", "bare ln", "ln of ratio", "over 2e"])
        left, a = self.factor(depth)
        number, n = self.number()
        divisor, d = self.number()
        if kind == "times":
            right, b = self.factor(depth)
            return left + self.random.choice(["*", "×", " x ", "·"]) + right, a * b
        if kind == "implied":
            inside, b = self.sum(depth - 1) if depth else self.number()
            return f"{number}({inside})", n * b
        if kind == "over":
            return left + self.random.choice("/÷") + divisor, a / d
        if kind == "bare ln":
            return f"{divisor} ln {number}", d * mpmath.log(n)
        if kind == "ln of ratio" and self.random.random() < 0.3:
            self.was_careless = True
            return f"ln {number}/{divisor}", mpmath.log(n / d)
        if kind == "over 2e" and self.random.random() < 0.3:
            self.was_careless = True
            return f"{number}/{divisor}e", n / (d * mpmath.e)
        return left, a

    def factor(self, depth):
        kind = self.random.choice(["number", "percent", "exponential", "root", "brackets"])
        number, n = self.number()
        if kind == "percent":
            return number + "%", n / 100
        if kind == "exponential" and self.random.random() < 0.5:
            return "e" + self.raised(number), mpmath.exp(n)
        if kind == "exponential":
            return "e" + self.raised("-" + number), mpmath.exp(-n)
        if kind == "root":
            return self.random.choice(["√", "sqrt"]) + f"({number})", mpmath.sqrt(n)
        if kind == "brackets" and depth:
            inside, value = self.sum(depth - 1)
            opening, closing = self.random.choice(["()", "[]"])
            return opening + inside + closing, value
        return number, n

    def raised(self, exponent):
        if self.has_dead_keys:
            return "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"["0123456789-".index(exponent[0])] + exponent[1:]
        return self.random.choice(["^", "**"]) + exponent.replace("-", self.minus)

    def number(self):
        hundredths = self.random.choice([self.random.randrange(1, 900), 100 * self.random.randrange(1, 9)])
        return f"{hundredths / 100:g}".replace(".", self.decimal_mark), mpmath.mpf(hundredths) / 100


def test_what_the_writer_meant_is_the_only_reading_or_is_among_those_offered():
    asked = 0
    for seed in range(400):
        writer = Writer(seed)
        with mpmath.workdps(40):
            typed, meant = writer.entry()
        values = [reading.value for reading in readings_of(typed)]
        assert pytest.approx(float(meant), rel=1e-12, abs=1e-25) in values, typed
        assert len(values) == 1 or writer.was_careless, typed
        asked += len(values) > 1
    assert asked > 20


PIECES = [*"0123456789.,+-*/^()e x%⁻²½=√π٣猫\0", "ln", "exp", "000", "e-", "e+", "inf", "1e-9"]


def test_any_text_is_refused_or_spelt_out_so_that_it_reads_one_way():
    chance = random.Random(0)
    read = 0
    for _ in range(3000):
        typed = "".join(chance.choices(PIECES, k=chance.randrange(8)))
        try:
            readings = readings_of(typed)
        except InputError:
            continue
        read += 1
        for reading in readings:
            assert parse_answer(reading.text) == reading.value, typed
    assert read > 500


def test_the_spelling_of_a_long_sum_reads_back_as_the_same_value():
    for seed in range(100):
        for reading in readings_of(Writer(seed).entry()[0]):
            assert parse_answer(reading.text) == reading.value
