import sys

from tests.end_to_end.desktop import Program, play_a_hand


def test_a_hand_played_with_real_keys_is_graded_and_logged(tmp_path):
    row = play_a_hand(Program(sys.executable, "-m", "trainer", cwd=tmp_path))
    assert len(set(row["hand"])) == 5
