"""A par sheet for programs: each figure as a number, and under "exact" as a fraction.

An estimate has no "exact". It has "intervals" in its place, and says so under "estimate".
"""

from decimal import Decimal
from fractions import Fraction

from host_tools.odds.estimate import CONFIDENCE
from host_tools.odds.filed import FiledFigure
from host_tools.odds.par_sheet import Level, NoSheet, ParSheet
from host_tools.odds.steps import COME_OUT


def par_sheet_as_json(sheet: ParSheet) -> dict[str, object]:
    described = {
        **_figures(sheet),
        "paytable": sheet.paytable.name,
        "filed_house_edge": _filed(sheet.filed_edge),
        "filed_hit_frequency": _filed(sheet.filed_hit_frequency),
        "warnings": sheet.warnings,
        "levels": [_level(sheet, level) for level in sheet.levels],
        "favours_player": sheet.favours_player,
        **_markers(sheet),
    }
    if sheet.samples:
        simulation = sheet.samples[COME_OUT].simulation
        described["estimate"] = {**simulation._asdict(), "confidence": CONFIDENCE}
    if sheet.edges_by_point:
        described["by_point"] = {point: _at_point(sheet, point) for point in sheet.edges_by_point}
        worst = sheet.worst_point
        described["worst"] = {"point": worst or None, **_at_point(sheet, worst)}
    if sheet.cap and (capped := sheet.at_max_stake):
        described["at_max_stake"] = {
            "stake": sheet.cap.max_stake,
            "max_win": sheet.cap.max_win,
            **_figures(capped),
        }
    if sheet.cap:
        described["max_win"] = sheet.cap.max_win
        described["at_limits"] = {
            name: {
                end: {"stake": stake, **_figures(sheet.at_stake(stake))}
                for end, stake in zip(("min", "max"), stakes, strict=True)
            }
            for name, stakes in sheet.cap.stakes.items()
        }
    return described


def unpriced_as_json(wager: NoSheet) -> dict[str, object]:
    return {
        "house_edge": None,
        "hit_frequency": None,
        "reason": wager.reason,
        "warnings": wager.notes,
        **_markers(wager),
    }


def _markers(sheet: ParSheet | NoSheet) -> dict[str, object]:
    return {"markers": dict(sheet.reading.markers)} if sheet.reading.markers else {}


def _figures(sheet: ParSheet) -> dict[str, object]:
    figures = {
        "house_edge": sheet.house_edge,
        "hit_frequency": sheet.hit_frequency,
        "variance": sheet.variance,
        **({"expected_rolls": sheet.expected_rolls} if sheet.expected_rolls else {}),
    }
    described = {**_numbers(sheet, figures), "standard_deviation": sheet.standard_deviation}
    if sheet.samples:
        edge, hits = sheet.edge_interval(), sheet.hit_interval
        described["intervals"] = {"house_edge": edge, "hit_frequency": hits}
    return described


def _at_point(sheet: ParSheet, point: int) -> dict[str, object]:
    described = _numbers(sheet, {"house_edge": sheet.edges[point]})
    if sheet.samples:
        described["intervals"] = {"house_edge": sheet.edge_interval(point)}
    return described


def _level(sheet: ParSheet, level: Level) -> dict[str, object]:
    described: dict[str, object] = {
        "level": level.name or level.level,
        **({"hands": level.hands} if level.hands else {}),
        "pays": str(level.pay) if level.pay else None,
        **_numbers(sheet, {"chance": level.chance, "return": level.expected_return}),
    }
    if sheet.samples:
        described["intervals"] = {"chance": sheet.samples[COME_OUT].chance_interval([level.level])}
    return described


def _numbers(sheet: ParSheet, figures: dict[str, Fraction]) -> dict[str, object]:
    numbers: dict[str, object] = {name: float(figure) for name, figure in figures.items()}
    if not sheet.samples:
        numbers["exact"] = {name: _in_full(figure) for name, figure in figures.items()}
    return numbers


def _in_full(figure: Fraction) -> str:
    # As str() would, but that refuses an integer of over 4,300 digits, and a variance can have one.
    return f"{Decimal(figure.numerator)}/{Decimal(figure.denominator)}".removesuffix("/1")


def _filed(figure: FiledFigure | None) -> float | None:
    return float(figure.value) if figure else None
