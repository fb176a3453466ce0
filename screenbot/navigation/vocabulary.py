"""The labels that are known to be good to press, in the languages that the text reader's models know.

Text reading makes slips ("Quit" has come back as "Ouit"), so there is no list of bad labels to
avoid: what is not listed here is not pressed.
"""

import re
import unicodedata
from enum import Enum, auto


class Role(Enum):
    AGAIN = auto()
    NEW = auto()
    RESET = auto()  # after the two above, because it may clear the score as well
    YES = auto()
    OK = auto()
    DECLINE = auto()  # turns down an advert or a request
    DISMISS = auto()  # closes something, which may be the game
    COMPUTER = auto()
    OPPONENT = auto()  # a bare "Computer": a choice on a menu, but a heading on a scoreboard
    VOUCHED = auto()  # named by the user
    SIDE = auto()
    START = auto()
    HUMAN = auto()  # shows that a choice of opponent is on offer
    SWITCH = auto()  # a "Human" that shows the present setting, and changes it or opens its list


_MACHINES = (
    "computer|the computer|a computer|cpu|ai|a.i.|the ai|an ai|bot|the bot|a bot|robot|pc|machine|comp|com"
    "|computador|computadora|la computadora|o computador|ordenador|maquina|la maquina|ia|la ia|l'ia"
    "|ordinateur|l'ordinateur|ordi|ki|den computer|il computer|komputer|komputerem|bilgisayar"
)
_PEOPLE = (
    "player|human|friend|a friend|person|player 1|player 2|user|man|you|me|p|p1|p2|1p|1|1 player|another player"
    "|amigo|un amigo|ami|un ami|jugador|joueur|jogador|spieler|humano|humain|mensch|giocatore"
)
_LEADS = "play|start|new game|start game|switch to|mode|game|single player|solo|jugar|jouer|jogar|spiel|spielen|gioca"
_AGAINST = "vs|v|x|versus|against|with|contra|contre|gegen|contro|con|com|avec|z"
_PHRASES = {
    Role.AGAIN: (
        "play again|wanna play again|want to play again|play another|play another game|play another round|again"
        "|replay|replay game|rematch|next round|next game|next match|new round|another game|another round|try again"
        "|retry|one more|one more game|one more time|play once more|jugar de nuevo|jugar otra vez|volver a jugar"
        "|otra vez|otra partida|revancha|siguiente ronda|rejouer|jouer encore|revanche|manche suivante|nochmal"
        "|nochmal spielen|noch einmal|noch einmal spielen|erneut spielen|nächste runde|neue runde|jogar novamente"
        "|jogar de novo|gioca ancora|gioca di nuovo|rigioca|rivincita|opnieuw spelen|speel opnieuw|zagraj ponownie"
        "|zagraj jeszcze raz|tekrar oyna|main lagi|spela igen|hrát znovu|chơi lại|再来一局|再玩一次|再玩一局|再来一次"
        "|再來一局|下一局|もう一度|もう一回|もう一度遊ぶ|もう一度プレイ|リプレイ"
    ),
    Role.NEW: (
        "new game|start new game|start a new game|play new game|new match|restart|restart game|restart the game"
        "|restart match|restart round|start over|start again|nuevo juego|juego nuevo|nueva partida|reiniciar"
        "|reiniciar juego|reiniciar partida|nouvelle partie|nouveau jeu|recommencer|redémarrer|neues spiel|neustart"
        "|neu starten|novo jogo|recomeçar|reiniciar jogo|nuova partita|ricomincia|nieuw spel|opnieuw|nowa gra"
        "|yeni oyun|yeniden başlat|nytt spel|nová hra|joc nou|új játék|uusi peli|permainan baru|ván mới"
        "|新游戏|新遊戲|重新开始|重新開始|新しいゲーム|ニューゲーム|リスタート"
    ),
    Role.RESET: (
        "reset|reset game|reset the game|reset board|reset the board|reset round|clear board|game start"
        "|go to game start|réinitialiser"
        "|zurücksetzen|restablecer|resetar|重置|重置游戏|リセット"
    ),
    Role.YES: "yes|yes please|sí|sim|oui|ja|tak|evet|是|はい",
    Role.OK: "ok|okay|continue|aceptar|continuar|d'accord|continuer|weiter|tamam|确定|確定|继续",
    Role.DECLINE: (
        "no thanks|no thank you|not now|later|maybe later|remind me later|ask me later|skip ad|close ad"
        "|no gracias|ahora no|non merci|plus tard|nein danke|später|agora não|no grazie|以后再说|不用了"
    ),
    Role.DISMISS: "got it|dismiss|close|cerrar|fermer|schließen|fechar|关闭|閉じる",
    Role.COMPUTER: (
        "single player|single player mode|single player game|1 player|1 players|one player|1 player game|solo"
        "|play solo|play alone|play the computer|play computer|play ai|computer mode|ai mode|pvc|pve|un jugador"
        "|1 jugador|un joueur|1 joueur|einzelspieler|1 spieler|um jogador|1 jogador|giocatore singolo|人机对战"
        "|人機對戰|单人游戏|单人模式|一人で遊ぶ|cpu対戦|コンピュータと対戦"
    ),
    Role.SIDE: (
        "play as x|play x|choose x|be x|x first|i go first|go first|you first|me first|player first|player 1st"
        "|play first|human first|i start|you start"
    ),
    Role.START: (
        "start|start game|start the game|start playing|play|play game|play now|let's play|begin|begin game|jugar"
        "|empezar|comenzar|iniciar|iniciar juego|jouer|commencer|démarrer|spielen|starten|spiel starten|jogar"
        "|começar|gioca|inizia|graj|başla|mulai|开始|开始游戏|開始|開始遊戲|スタート|ゲーム開始"
    ),
    Role.HUMAN: (
        "two players|two player|2 players|2 player|two player mode|2 player mode|multiplayer|pvp|friend|human"
        "|dos jugadores|2 jugadores|deux joueurs|2 joueurs|2 spieler|2 jogadores|双人对战|双人游戏"
        "|pass and play|humano|humain"
    ),
}
_LOOK_ALIKES = str.maketrans("l1|0dqy", "iiiooov")  # a focus ring or an underline reshapes a letter


def folded(text: str) -> str:
    """Without case, accents, spaces and punctuation, and with the letters that are read alike made one."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, plain))


_ROLES = {folded(phrase): role for role, phrases in _PHRASES.items() for phrase in phrases.split("|")}


def _any_of(phrases: str) -> str:
    return f"(?:{'|'.join(map(folded, phrases.split('|')))})"


_LEAD, _VERSUS, _MACHINE, _PERSON = map(_any_of, (_LEADS, _AGAINST, _MACHINES, _PEOPLE))
_A = _any_of("a|the|my|your|un|une|le|la|una|el|o|um|uma|il") + "?"
_A_GAME = _any_of("game|match|round|partie|jeu|manche|juego|partida|ronda|jogo|rodada|partita|gioco")
_MODE = _any_of("mode|game|match|opponent|player") + "?"
_BEGIN = _any_of(
    "start|begin|play|start play|lets play|lets start|commencer|démarrer|lancer|jouer|empezar|comenzar|iniciar|jugar"
    "|começar|jogar|inizia|gioca"
)
_RESTART = _any_of("restart|recommencer|redémarrer|relancer|rejouer|reiniciar|recomeçar|ricomincia|riavvia")
_ANOTHER = _any_of("new|another|next|nouvelle|nouveau|autre|nuevo|nueva|otro|otra|novo|nova|outro|outra|nuova|nuovo")
_PATTERNS = {
    Role.NEW: re.compile(f"{_BEGIN}{_A}{_ANOTHER}{_A_GAME}?|{_RESTART}{_A}{_ANOTHER}?{_A_GAME}"),
    Role.START: re.compile(f"{_BEGIN}({_A}{_A_GAME})?(now)?"),
    Role.SIDE: re.compile(f"{_any_of('i|' + _PEOPLE)}{_any_of('start|starts|begins|first|go first|goes first')}"),
    Role.OPPONENT: re.compile(f"{_MACHINE}{{1,2}}"),
    Role.COMPUTER: re.compile(
        f"{_LEAD}*({_PERSON}?{_VERSUS}{_MACHINE}{{1,2}}|{_MACHINE}{_VERSUS}{_PERSON}){_MODE}"
        f"|{_LEAD}+{_MACHINE}{_MODE}|{_MACHINE}{_any_of('mode|opponent')}"
    ),
    Role.HUMAN: re.compile(f"{_LEAD}*{_PERSON}?{_VERSUS}{_PERSON}{_MODE}"),
}
_REPLAY_WORDS = [word for word, role in _ROLES.items() if role in (Role.AGAIN, Role.NEW) and word != "again"]
_REPLAY = (
    r"(play (again|another)|restart|replay|reset( the)? (game|board)|reset\W*$|(new|another) (game|round)"
    r"|start over)"
)
_INVITATION = re.compile(
    rf"\b(click|tap)\b((?!\b(to|how)\b).){{0,24}}\b(to|for) (a |start a )?"
    rf"({_REPLAY}|(continue|start|play)( again| playing| (the |a )?game)?\W*$)",
    re.I,
)
_KEY_HINT = re.compile(
    rf"\b(?:press|hit)\W*(?:the )?\W*(r|n|space|enter|return|f2|f5|any key)(?: ?bar| key)?"
    rf"\W*(?:to|for) .{{0,8}}({_REPLAY}|(start|play|begin|continue)\W*$)",
    re.I,
)
_RESULT = re.compile(
    r"\b(wins?|won|winner|lose|loses|lost|draw|drawn|tie|tied|game over|gan[aó]\w*|empate|gagn\w+|match nul"
    r"|gewinnt|gewonnen|unentschieden|venceu)\b|获胜|平局|勝ち|引き分け",
    re.I,
)
_GAME = re.compile(
    r"ti[ck]k?.?ta[ck]k?.?toe|noughts|\bx.?o\b|\box\b|players?\b|computer|\ba[il]\b|morpion|raya|velha|\btris\b|井字|三目",
    re.I,
)
_BOTH_MARKS = re.compile(r"\b[x×]\W*(or|ou|oder|o)?\W*[o0]\b|\b[o0]\W*(or|ou|oder)?\W*[x×]\b", re.I)
_SIDE_PROMPT = re.compile(
    r"choose|choice|select|pick|play (as|with)|symbol|\b(side|mark|marker|token|weapon)\b|(want|like) to (be|play)"
    r"|(start|go|goes|play|plays) first|elige|escoge|escolh|choisi|w[äa]hl|scegli|wybierz|kies|选择|選擇|選択|選んで"
    r"|\b[xo]\W*(or|ou|oder)\W*[xo0]\b",
    re.I,
)
_OPENER_PROMPT = re.compile(r"\b(go|goes|start|starts|play|plays|move|moves) first|first (move|turn)|who starts", re.I)
_LEVEL = re.compile(
    r"\b(easy|medium|hard|novice|beginner|expert|master|impossible|unbeatable|f[aá]cil|dif[ií]cil)\b", re.I
)
_ADVERT = re.compile(
    r"\b(ad|ads|advert\w*|sponsored|install|download|subscribe|premium|upgrade|buy|offer|sale|prize|rate us)\b", re.I
)
_ICON = re.compile(r"^\s*\w\.?\s+(?=\w{2})|^[CGOQ](?=[A-Z][a-z]{4})")
_SHORTCUT = re.compile(r"\s*[(\[]\w{1,2}[)\]]\s*$")
_GRAVE = re.compile(r"\b([qo]uit|exit|leave|close|delete|erase|save|scores?|install|buy)\b.*\?", re.I)


def role_of(text: str) -> Role | None:
    bare = _SHORTCUT.sub("", without_icon(text))
    role = _listed_role(folded(text)) or _listed_role(folded(bare))
    return role or (Role.AGAIN if _INVITATION.search(text) else None)


def without_icon(text: str) -> str:
    """An icon or a radio button before the words is often read as a stray letter."""
    return text if _listed_role(folded(_SHORTCUT.sub("", text))) else _ICON.sub("", text)


def _listed_role(word: str) -> Role | None:
    return _ROLES.get(word) or next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)


def asks_to_play_again(text: str) -> bool:
    return any(word in folded(text) for word in _REPLAY_WORDS) and not asks_something_grave(text)


def asks_something_grave(text: str) -> bool:
    """A question to which OK must not be answered."""
    return bool(_GRAVE.search(text))


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"\w\w[.!]\s*$", text))


def advertises(text: str) -> bool:
    return bool(_ADVERT.search(text))


def asks_for_side(text: str) -> bool:
    return bool(_SIDE_PROMPT.search(text))


def asks_who_opens(text: str) -> bool:
    return bool(_OPENER_PROMPT.search(text))


def means_the_user(text: str) -> bool:
    return folded(text) in map(folded, ("me", "you", "player", "human", "user", "I do"))


def names_only_marks(text: str) -> bool:
    return folded(text).removeprefix(folded("player")).replace("or", "").strip("xo") == ""


def lists_both_marks(text: str) -> bool:
    return bool(_BOTH_MARKS.search(text))


def levels_in(text: str) -> list[str]:
    return _LEVEL.findall(text)


def hinted_key(text: str) -> str | None:
    """The key in an instruction such as "Press R to restart"."""
    hint = _KEY_HINT.search(text)
    key = hint[1].lower() if hint else None
    return {"return": "enter", "any key": "space"}.get(key or "", key)


def tells_result(text: str) -> bool:
    return bool(_RESULT.search(text))


def speaks_of_game(text: str) -> bool:
    return bool(_GAME.search(text)) or tells_result(text)
