import json

from tests.support.seats import play_out
from tools.harness.program import run

LESSON = "7\n\n9\nplay six\n\nminus ten\n\nhold\n\nrev\n\ndouble\n\nreverse\n\nono\n\n"


def test_the_review_as_json_and_as_sentences(simulated):
    play_out(simulated, auto="easy", tokens=1)
    review = json.loads(run("review", "--json").stdout)
    moves = review["moves"]
    assert all(each["cost"] == 0 for each in moves if each["card"] == each["best"])
    assert all(each["mistake"] == (each["cost"] >= 2) for each in moves)
    lines = map(json.loads, run("replay", "--json").stdout.splitlines())
    played = {
        (e["view"]["hand_number"], e["view"]["move"], e["card"]) for e in lines if e["event"] == "played"
    }
    assert {(each["hand"], each["move"], each["card"]) for each in moves} < played
    text = run("review", 1, "--plain").stdout
    assert text.splitlines()[2].startswith(f"1. Move {review['moments'][0]}. ")
    assert len(text.split()) < 200
    assert run("review", 1, "--plain", "--all").stdout.count("\nMove ") == len(moves)
    tried = run("review", "--try", "move", moves[0]["move"], typed=f"what\nhint\n{moves[0]['best']}\nagain\n")
    assert (
        tried.stdout.count("Hand 1 again") == 2 and "Hint: " in tried.stdout and "Ann plays" in tried.stdout
    )


def test_what_cannot_be_reviewed_gets_a_sentence(simulated, tmp_path):
    assert (ran := run("review", "--json")).returncode == 1 and "No match has been recorded" in ran.stderr
    play_out(simulated, match="single")
    (tmp_path / "notes.txt").write_text("milk, eggs")
    for wrong in ([tmp_path / "notes.txt"], ["--name", "Cy"], ["--try", "move", 900], [7]):
        ran = run("review", *wrong)
        assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1), ran.stderr


def test_the_review_is_typed_at_the_ending_and_in_the_menu():
    flags = ("--name", "Ann", "--pace", 0, "--match", "single", "--seed", 4)
    early = run("solo", *flags, typed="review\nhint\nquit\n")
    assert "for a match that is over" in early.stdout
    cards = "".join(f"{card}\n" for card in [*range(10, 1, -1), "hold", "reverse", "-10", "double"])
    typed = f"{cards}end\nreview\nreview all\ntry 1\nhand\nquit\nchart\nquit\n"
    at_table = run("solo", *flags, typed=typed).stdout
    assert at_table.count("Review of Ann's play") == 2 and at_table.count("Every choice:") == 1
    assert at_table.index("Hand 1 again") < at_table.rindex("Type rematch")
    in_menu = run(typed="review 1\ntry\nquit\nstats\nquit\n").stdout
    assert "Review of Ann's play" in in_menu and "Hand 1 again" in in_menu


def test_the_lesson_in_plain_lines_ends_in_a_first_match(home):
    ran = run("learn", "--plain", "--name", "Ann", typed=f"{LESSON}\nyes\ntable\n")
    assert all(f"Lesson {number} of 8" in ran.stdout for number in range(1, 9))
    assert "would make 100" in ran.stdout and "Gizmo, easy bot, 1 token" in ran.stdout
    for typed in ("", "7\nquit\n7\n", "skip\n" * 8 + "no\n"):
        ran = run("learn", "--rules", "modern", typed=typed)
        assert (ran.returncode, ran.stderr) == (0, "") and "match begins" not in ran.stdout


def test_the_menu_offers_the_lesson_once_and_never_to_a_program():
    assert "New to" not in run("--json").stdout
    first = run(typed="learn\nquit\nquit\n").stdout
    assert "New to O'NO 99?" in first and "Lesson 1 of 8" in first
    assert "New to" not in run().stdout
