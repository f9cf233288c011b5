"""Plays a made-up opening and draws the maps in docs/images: python -m tools.map.pictures"""

from dataclasses import replace
from pathlib import Path

from gm.reports.map.png import draw_close_ups, draw_map
from gm.reports.map.scene import Scene
from gm.rules.position import Position
from gm.views.memory import with_last_seen
from gm.views.open import open_view
from gm.views.variants import VARIANTS
from tests.reports.map.games import ANCIENT, OPENING, play, scene_of

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
ORDERS = {
    "S1901M": {
        "Austria": "F tri - alb, A bud - ser, A vie - gal",
        "England": "F lon - nth, F edi - nwg, A lvp - yor",
        "France": "F bre - mao, A par - bur, A mar - spa",
        "Germany": "F kie - den, A ber - kie, A mun - ruh",
        "Italy": "F nap - ion, A rom - apu",
        "Russia": "A war - gal, A mos - ukr, F sev - bla, F stp/sc - bot",
        "Turkey": "F ank - bla, A con - bul, A smy - con",
    },
    "F1901M": {
        "Austria": "F alb - gre, A ser S F alb - gre",
        "England": "F nwg - nwy, A yor - bel, F nth C A yor - bel",
        "France": "F mao - por, A bur - bel",
        "Germany": "A kie - hol, A ruh - mun",
        "Italy": "A apu - tun, F ion C A apu - tun",
        "Russia": "F sev - rum, A ukr S F sev - rum, F bot - swe",
        "Turkey": "F ank - bla",
    },
    "W1901A": {
        "Austria": "build A bud, build A tri",
        "England": "build F lon",
        "France": "build F bre, build A par",
        "Germany": "build F kie, build A ber",
        "Italy": "build F nap",
        "Russia": "build A sev, build A stp",
        "Turkey": "build F smy",
    },
    "S1902M": {
        "Austria": "A vie - gal, A bud S A vie - gal, A ser - bul, F gre S A ser - bul, A tri - ser",
        "England": "A yor - bel, F nth C A yor - bel, F lon - eng, F nwy S F den - swe",
        "France": "F bre - eng, A par - pic, F por - mao, A spa - gas",
        "Germany": "F den - swe, F kie - bal, A ber - pru, A mun - sil, A hol S A yor - bel",
        "Italy": "F ion - eas, F nap - ion, A ven - pie",
        "Russia": "A war - gal, A ukr S A war - gal, A sev S F rum, A stp - fin",
        "Turkey": "A bul - rum, F bla S A bul - rum, F smy - aeg, A con - ank",
    },
    "S1902R": {"Russia": "F swe - bot", "Turkey": "A bul - con"},
    "F1902M": {
        "Germany": "F swe - nwy, A pru - lvn, A sil - war",
        "Russia": "A fin S F swe - nwy, F bot - swe, A ukr S A war, A sev - arm",
    },
}


def main():
    outcomes, position = {}, OPENING
    while "F1902M" not in outcomes:
        outcome = outcomes[position.phase.code] = play(position, **ORDERS.get(position.phase.code, {}))
        position = outcome.after
    (IMAGES / "map.png").write_bytes(draw_map(scene_of(outcomes["S1902M"])))
    (IMAGES / "close-up.png").write_bytes(draw_close_ups(scene_of(outcomes["S1902M"], power="Austria"))[0])
    reports = [VARIANTS["blind"].report(outcome, "Russia", False) for outcome in outcomes.values()]
    blind = scene_of(outcomes["F1902M"], variant="blind", power="Russia")
    blind = replace(blind, title="Fall 1902, as Russia sees it", view=with_last_seen(blind.view, reports))
    (IMAGES / "map-blind.png").write_bytes(draw_map(blind))
    (IMAGES / "ancient-med.png").write_bytes(
        draw_map(Scene("Spring 1", open_view(Position.opening(ANCIENT))))
    )


if __name__ == "__main__":
    main()
