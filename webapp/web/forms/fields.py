"""The kinds of field that the forms share. Each one's `data` is the value as the file format has it."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from wtforms import Field, RadioField, SelectChoice, SelectField, SelectMultipleField, StringField, TextAreaField
from wtforms.validators import ValidationError
from wtforms.widgets import TextInput

from webapp.engine.fields import fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.steps import titled
from webapp.engine.text import cleaned
from webapp.engine.values import MAX_NAME, MAX_PHRASE, MAX_TEXT, Limit
from webapp.store.coercion import NO_NUMBER, quoted, whole_number

Fields = dict[str, Any]
Options = Sequence[tuple[str, str]]

_NOT_OFFERED = "That choice is no longer on offer. Pick another."


def options_of(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(name), titled(name)) for name in names]


def offered(options: Options) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in options]


def as_sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."


def range_of(kind: type, name: str) -> tuple[int, int]:
    """The least and the most that a record allows for the number, or the numbers, in one of its fields."""
    hints = [fields_of(kind)[name].hint]
    while not (isinstance(hint := hints.pop(), Limit) and "le" in hint.bounds):
        hints += get_args(hint)
    return int(hint.bounds["ge"]), int(hint.bounds["le"])


class TypedText(Field):
    """A text box that shows what was typed for as long as it cannot be read."""

    widget = TextInput()

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def written(self) -> str:
        raise NotImplementedError

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist:
            try:
                self.data = self.read(valuelist[0])
            except Refusal as refusal:
                raise ValueError(as_sentence(str(refusal))) from None

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else self.written()


class Number(TypedText):
    """A whole number. If it may be empty, so may it be a dash, and its data is None."""

    def __init__(self, label: str, low: int, high: int, optional: bool = False, blank: str = "", **kwargs: Any) -> None:
        keyboard = {"inputmode": "numeric"} if low >= 0 else {}
        render_kw = keyboard | {"class": "number", "autocomplete": "off", "placeholder": blank}
        super().__init__(label, render_kw=render_kw, **kwargs)
        self.low, self.high, self.optional = low, high, optional

    def read(self, text: str) -> int | None:
        if self.optional and text.strip() in NO_NUMBER:
            return None
        if not text.strip():
            raise Refusal(f"Enter a number from {self.low} to {self.high}")
        if not self.low <= (number := whole_number(text)) <= self.high:
            raise Refusal(f"{quoted(number)} should be from {self.low} to {self.high}")
        return number

    def written(self) -> str:
        return "" if self.data is None else str(self.data)


class Stepper(Number):
    """A small number, between − and +."""


class Choice(SelectField):
    """A drop-down list, whose empty option is None."""

    def __init__(self, label: str, choices: Options, **kwargs: Any) -> None:
        kwargs |= {"coerce": lambda value: str(value) if value else None, "invalid_choice_message": _NOT_OFFERED}
        super().__init__(label, choices=offered(choices), **kwargs)


class Pick(RadioField):
    """One of a row of chips, or None."""

    def __init__(self, label: str, choices: Options, **kwargs: Any) -> None:
        super().__init__(label, choices=offered(choices), invalid_choice_message=_NOT_OFFERED, **kwargs)

    def pre_validate(self, form: Any) -> None:
        if self.data is not None:
            super().pre_validate(form)


class Chips(SelectMultipleField):
    """Any of a row of chips."""

    def __init__(self, label: str, choices: Options, **kwargs: Any) -> None:
        super().__init__(label, choices=offered(choices), invalid_choice_message=_NOT_OFFERED, **kwargs)


class Words(Chips):
    """Chips, and a box in which to type others with commas between."""

    def __init__(self, label: str, known: Iterable[str], **kwargs: Any) -> None:
        super().__init__(label, (), validate_choice=False, **kwargs)
        self.known = list(known)

    def process_formdata(self, valuelist: list[Any]) -> None:
        *ticked, typed = valuelist or [""]
        words = (_one_line(word.lower()) for word in (*ticked, *typed.split(",")))
        self.data = list(dict.fromkeys(filter(None, words)))

    def process(self, *args: Any, **kwargs: Any) -> None:
        super().process(*args, **kwargs)
        self.choices = offered(options_of(dict.fromkeys((*self.known, *(self.data or ())))))


class _Fits:
    def __init__(self, most: int, required: bool) -> None:
        self.most, self.required = most, required

    def __call__(self, _form: Any, field: Field) -> None:
        text = field.data
        if self.required and not text:
            raise ValidationError("This cannot be empty.")
        if len(text) > self.most:
            raise ValidationError(f"This is {len(text):,} characters long, and the limit is {self.most:,}.")


def _one_line(text: str | None) -> str:
    return " ".join(cleaned(text or "").split())


def name_field(label: str, required: bool = True, most: int = MAX_NAME, hint: str = "", **kwargs: Any) -> StringField:
    render_kw = {"autocomplete": "off", "placeholder": hint or False, "dir": "auto"} | kwargs.pop("render_kw", {})
    return StringField(label, [_Fits(most, required)], filters=[_one_line], render_kw=render_kw, **kwargs)


def phrase_field(label: str, required: bool = False, **kwargs: Any) -> StringField:
    return name_field(label, required, MAX_PHRASE, **kwargs)


def text_field(label: str, rows: int = 3, hint: str = "", **kwargs: Any) -> TextAreaField:
    filters = [lambda text: cleaned(text or "")]
    render_kw = {"rows": rows, "placeholder": hint or False, "dir": "auto"}
    return TextAreaField(label, [_Fits(MAX_TEXT, False)], filters=filters, render_kw=render_kw, **kwargs)
