"""OpenSpiel's MCTSBot for the benchmark: `play 44 40` is answered with `bestmove 04`."""

import sys

import pyspiel

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
BOT = pyspiel.MCTSBot(
    GAME,
    pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
    uct_c=2.0,
    max_simulations=2000,
    max_memory_mb=1000,
    solve=True,
    seed=1,
    verbose=False,
)


def is_free_move(state):
    """OpenSpiel makes a free move two actions: the board, then the cell."""
    return state.action_to_string(state.legal_actions()[0]).startswith("Choose")


def best_move(moves):
    state = GAME.new_initial_state()
    for board, cell in moves:
        if is_free_move(state):
            state.apply_action(int(board))
        state.apply_action(int(cell))
    if is_free_move(state):
        board = BOT.step(state)
        state.apply_action(board)
    else:
        board = moves[-1][1]
    return f"{board}{BOT.step(state)}"


for line in sys.stdin:
    command, *arguments = line.split()
    if command == "isready":
        print("readyok", flush=True)
    elif command == "play":
        print("bestmove", best_move(arguments), flush=True)
