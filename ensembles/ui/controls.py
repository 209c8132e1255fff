"""The right widget for a setting, in the column of controls and tied to the address."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from typing import Any

import streamlit as st

from ensembles.core.settings import (
    SEED,
    Choice,
    Flag,
    Real,
    Scale,
    Setting,
    Several,
    Value,
    Whole,
)
from ensembles.ui import address, frame

_FITS_ON_ONE_ROW = 26  # characters of option labels
_MOST_PILLS = 8


def control(setting: Setting[Value], *, label: str | None = None) -> Value:
    """Draw the setting's widget and return its value."""
    value = address.value(setting)
    _widget(setting, value, label)
    return value


def controls(settings: Iterable[Setting[Any]], front: Container[str]) -> dict[str, Any]:
    """Values by name. Settings not named in `front` go into the fold."""
    values = {}
    for setting in settings:
        with nullcontext() if setting.name in front else more_settings():
            values[setting.name] = control(setting)
    return values


def _widget(setting: Any, value: Any, label: str | None) -> None:
    # With other limits it is another widget, which must not inherit this one's state.
    limits = [getattr(setting, name, "") for name in ("low", "high", "values")]
    key = f"{address.key(setting)}:{limits}:{len(getattr(setting, 'options', ''))}"
    if isinstance(setting, Several):
        value = list(value)
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value

    def changed() -> None:
        address.change(setting, st.session_state[key])

    place, label = frame.controls(), label or setting.label
    common = {"key": key, "help": setting.help, "on_change": changed}
    match setting:
        case Whole(name=SEED.name):
            place.number_input(label, setting.low, setting.high, value, **common)
        case Whole():
            place.slider(label, setting.low, setting.high, value, setting.step, **common)
        case Real():
            decimals = max(0, -int(Decimal(str(setting.step)).normalize().as_tuple().exponent))
            numbers = map(float, (setting.low, setting.high, value, setting.step))
            place.slider(label, *numbers, format=f"%.{decimals}f", **common)
        case Scale():
            place.select_slider(label, setting.values, value, setting.encode, **common)
        case Flag():
            place.toggle(label, value, **common)
        case Several() | Choice():
            slugs, common["format_func"] = list(setting.options), setting.options.__getitem__
            if isinstance(setting, Several) and len(slugs) > _MOST_PILLS:
                place.multiselect(label, slugs, value, **common)
            elif isinstance(setting, Several):
                place.pills(label, slugs, selection_mode="multi", default=value, **common)
            elif 1 < len(slugs) <= 3 and len("".join(setting.options.values())) <= _FITS_ON_ONE_ROW:
                place.segmented_control(
                    label, slugs, default=value, required=True, width="stretch", **common
                )
            else:
                # With no filter, a phone does not raise its keyboard.
                place.selectbox(label, slugs, slugs.index(value), filter_mode=None, **common)
        case _:
            raise TypeError(f"There is no widget for {setting!r}.")


@contextmanager
def more_settings() -> Iterator[None]:
    """Controls made in this block go into the fold under the main ones."""
    page = frame.current()
    main = page.controls
    if page.fold is None:
        page.fold = frame.controls().container(key="fold").expander("More settings")
    page.controls = page.fold
    try:
        yield
    finally:
        page.controls = main
