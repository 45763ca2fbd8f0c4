; A TOURNAMENT ENTRY. Change it, play a match with it, and hand in this file.
;
; The search comes from chess-strong, with nearly all its ideas turned off. You
; choose which to turn on, what the men are worth, how long to think, and what
; else makes a position good. Parts 1 to 3 need only a number changed. Whatever
; follows a semicolon is a comment, which the machine never sees.

; ---- 1. The ideas: 1 is on and 0 is off. You may have only MOST_IDEAS of them.
; A ply is one side's move, and the horizon is where the machine stops looking.

        .default CUT_OFFS     = 1       ; leave a position once one reply refutes it
        .default ORDERING     = 0       ; try the most promising moves first
        .default QUIESCENCE   = 0       ; follow captures until the position is quiet
        .default EXTENSION    = 0       ; look a ply further after a check
        .default FUTILITY     = 0       ; near the horizon, skip what cannot matter
        .default SCOUTING     = 0       ; ask first only whether a move is better (needs CUT_OFFS)
        .default REDUCTION    = 0       ; look less far after a late move (needs SCOUTING)
        .default PLACES       = 0       ; a man's worth depends on his square
        .default NEAREST_MATE = 0       ; a mate is better for being sooner
        .default STALEMATE    = 0       ; stalemate is a draw, not a win
        .default REPETITION   = 0       ; so is a repeated position
        .default CORNERING    = 0       ; walk the king up to a beaten one

; ---- 2. What the men are worth, from 1 to 2000.

        .default PAWN   = 64
        .default KNIGHT = 200
        .default ROOK   = 310
        .default QUEEN  = 570

; ---- 3. How long to think. 1000 is up to a minute or so of the machine's time.
; One move over the tournament's limit loses the game, so watch the `longest`.

        .default EFFORT = 3000

; ---- 4. Your own code: what a man gains by standing where he does.
;
; `man` holds both(his code), negative if he is the opponent's. Q holds
; both(the address of his square), from 2A1 for a1 to 2F6 for f6. Leave the bonus
; in A, and Q as it is. This one likes any man to be on the c-file or the d-file.
;
;       m→Ac x      put x in A              C label     jump, unless A is negative
;       m→Ah x      add x to A              T label     jump
;       m→Ah- x     subtract x from A       =4          the number 4 itself

        .default MIDDLE = 4             ; the bonus for that
        .assert MIDDLE >= -100 && MIDDLE <= 100, "MIDDLE must be from -100 to 100"

OWN_BONUS = 1
        .macro  bonus
        m→Ac    Q
        m→Ah-   =both(0x2E1)            ; subtract the address of e1
        C       .none                   ; not negative: he is on the e-file or the f-file
        m→Ac    Q
        m→Ah-   =both(0x2C1)
        C       .middle                 ; not negative: c or d
.none:  m→Ac    =0
        T       .done
.middle:
        m→Ac    =MIDDLE
.done:
        .endm

; ---- The rules of the tournament, and the rest of the program. Leave these alone.

        .default MOST_IDEAS = 5         ; a tournament keeps its own limit, whatever this says
SEARCH_IDEAS = CUT_OFFS + ORDERING + QUIESCENCE + EXTENSION + FUTILITY + SCOUTING + REDUCTION
SCORE_IDEAS  = PLACES + NEAREST_MATE + STALEMATE + REPETITION + CORNERING
        .assert SEARCH_IDEAS + SCORE_IDEAS <= MOST_IDEAS, "too many ideas are turned on"

        .include "chess-strong/main.asm"
