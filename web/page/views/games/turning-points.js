// What a visitor who barely plays should notice in the games of 1956.

/** By game, and then by the move just made, as `numbered` writes it.
 * @type {Record<string, Record<string, string>>} */
export const TURNING_POINTS = {
  kruskal: {
    "1. d3":
      "Martin Kruskal, a physicist and a strong player, has White. To make it a contest he plays without his queen, the strongest piece.",
    "7… Ke5":
      "The machine walks its king out toward the enemy, which a person would think rash. It counts only men and moves, and knows nothing of shelter.",
    "17. Kxa1":
      "Each side has now given a knight and a rook. The machine is still a whole queen ahead, but its king stands hemmed in on f4.",
    "19. Ne1":
      "The trap. This knight threatens to jump to d3, which would be checkmate: the black king has nowhere to run.",
    "19… Qe4":
      "The machine gives up its queen to stop the mate. A knight check would have saved the queen for now; our guess is that it feared a mate that was not there.",
    "20. fxe4": "A pawn takes the queen. The head start that Kruskal gave is gone.",
    "30. Nxe5":
      "The last rooks are off. Each side has a knight, but Kruskal has two pawns and the machine has none.",
    "35. c6=Q":
      "A pawn that reaches the far side becomes a queen. Against it the machine has only its king.",
    "38. Qb2#":
      "Checkmate: the king is attacked and cannot escape. Mark Wells recalled that the machine answered with an illegal move, for nobody had taught it to resign.",
  },
  beginner: {
    "1. d3":
      "The machine has White. Its opponent is a laboratory assistant who was taught the rules the week before. We have not found her name.",
    "15. Rxb5": "Both queens are under attack, and the machine takes hers.",
    "15… Rxa2": "She takes its queen in return, so neither side has one.",
    "18. fxe4": "The machine wins a pawn. The pawn that takes it will go all the way.",
    "21. exf6=Q":
      "The pawn takes a rook on the far side of the board, and there becomes a new queen. The game is as good as won.",
    "23. Ne5#":
      "Checkmate. It was the first time that a computer had beaten a person at a game of this kind.",
  },
};
