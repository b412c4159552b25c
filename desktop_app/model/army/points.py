"""What a unit and its models cost."""

from desktop_app.model.army.units import Unit


def model_prices(unit: Unit) -> list[float] | None:
    """The points of one model in each group that has any; they add up to the unit's. None if it has no points."""
    models = [model for model in unit.models if model.count]
    priced = sum(model.points * model.count for model in models if model.points is not None)
    unpriced = sum(model.count for model in models if model.points is None)
    if unit.points is None:
        return None if unpriced else [model.points or 0.0 for model in models]
    if unpriced and priced <= unit.points:
        return [(unit.points - priced) / unpriced if model.points is None else model.points for model in models]
    if not priced:
        return [unit.points / sum(model.count for model in models)] * len(models)
    return [(model.points or 0.0) * unit.points / priced for model in models]


def points_of(unit: Unit) -> float | None:
    """What the unit costs: its own points, or else its models'."""
    if unit.points is not None or not (prices := model_prices(unit)):
        return unit.points
    counts = [model.count for model in unit.models if model.count]
    return sum(price * count for price, count in zip(prices, counts, strict=True))
