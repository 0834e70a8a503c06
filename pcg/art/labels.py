"""Numbers, short enough for a label or a table."""


def figure(value: float) -> str:
    size = abs(value)
    return format(value, ".0f" if size >= 1000 else ".4g" if size >= 1 else ".3g")
