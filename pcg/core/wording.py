"""Numbers as labels, tables and messages show them."""


def short_number(value: float) -> str:
    size = abs(value)
    return format(value, ".0f" if size >= 1000 else ".4g" if size >= 1 else ".3g")


def counted(count: int, noun: str) -> str:
    """As in "1 level" and "2,000 levels"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
