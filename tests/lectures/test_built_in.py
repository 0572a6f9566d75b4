from digitpad.lectures import built_in
from digitpad.lectures.parsing import parse_step


def test_the_short_steps_leave_nothing_to_parse_when_a_lecture_is_opened():
    parse_step.cache_clear()
    for step in built_in.steps_to_parse():
        step()
    parsed = parse_step.cache_info().misses
    for key in built_in.KEYS:
        assert built_in.built_in(key).copy().steps
    assert parse_step.cache_info().misses == parsed
