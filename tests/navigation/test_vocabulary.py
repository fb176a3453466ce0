import pytest

from screenbot.navigation.vocabulary import Role, hinted_key, role_of

KNOWN = {
    Role.AGAIN: [
        "Play Again!",
        "PLAYAGAIN",
        "↻ Rematch",
        "GReplay",
        "Next round",
        "再来一局",
        "Click anywhere to play again",
    ],
    Role.NEW: [
        "New Game (N)",
        "C Restart",
        "Nouvelle partie",
        "(Re)commencer une partie",
        "Iniciar nuevo juego",
        "重新开始",
    ],
    Role.RESET: ["Reset", "RESET BOARD", "1. Go to game start"],
    Role.START: ["Start a game", "PLAY NOW!", "Lancer la partie"],
    Role.SIDE: ["Human Start", "Play as X"],
    Role.OK: ["OK", "0K", "DK"],
    Role.COMPUTER: [
        "vs Al",
        "Player v PC",
        "NEW GAME (VS CPU)",
        "Single Plaver",
        "Switch to AI mode",
        "AI vs Human",
        "O Vs Al",
    ],
    Role.OPPONENT: ["Computer", "Al(Computer)", "Bot"],
    Role.HUMAN: ["2 Players", "P vs P", "Player 1 vs Player 2", "Play with a friend"],
}
UNKNOWN = [
    *("Quit", "Ouit", "Exit", "Undo", "No", "Cancel", "Back", "Home", "Settings", "Hint", "Skip turn", "X", "O", ""),
    *(
        "Reset score",
        "Reset all",
        "Restart computer",
        "Reiniciar el marcador",
        "Delete game",
        "Buy now",
        "Play ad",
        "Play store",
    ),
    *("Easy", "Hard", "vs AI (Hard)", "AI vs AI", "Computer vs Computer", "Computer wins!", "Computer: 0", "Player X"),
    *("PLEASE CLICK HERE TO LEARN HOW TO PLAY", "Click to play music", "Tap to start your free trial"),
]


@pytest.mark.parametrize(("text", "role"), [(text, role) for role, texts in KNOWN.items() for text in texts])
def test_a_good_label_is_known_despite_the_usual_slips(text, role):
    assert role_of(text) is role


@pytest.mark.parametrize("text", UNKNOWN)
def test_anything_else_is_not(text):
    assert role_of(text) is None


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Press R to restart", "r"),
        ("Hit SPACE to play again", "space"),
        ("Press Enter to start", "enter"),
        ("Press Q to quit", None),
    ],
)
def test_a_key_is_taken_only_from_a_hint_about_the_next_game(text, key):
    assert hinted_key(text) == key
