// The lesson's words. The page draws them, and docs/lesson.md is written from them by
// web/tests/unit/lesson.test.js.

import { LESSON } from "./terms.js";

/**
 * @typedef {{text: string, address: string}} PageLink
 * @typedef {(string | PageLink | {code: string})[]} Paragraph
 *
 * @typedef {object} Step
 * @property {string} title
 * @property {number} minutes
 * @property {string} idea What the step is about, for the student.
 * @property {Paragraph[]} tasks
 * @property {{question: string, answer: string}[]} questions
 * @property {Paragraph[]} notes For the teacher.
 */

const { entry, opponent, minutes, ideas, games } = LESSON;

/** @param {string} text
 * @param {string} address */
const to = (text, address) => ({ text, address });

/** @param {string} code */
const code = (code) => ({ code });

export const QUESTION = "How can a machine with 1,024 words of memory choose a move?";

/** @type {Paragraph[]} */
export const PREPARATION = [
  [
    "Everyone needs a browser, and nobody needs to program. Give the class the page, as an address or as the one file ",
    code("maniac.html"),
    ", and print the student’s sheet if you want written answers. That file has a button at its foot to save a copy of itself; from the source, ",
    code("cargo page"),
    " makes it.",
  ],
  [
    "Decide how entries will reach you: as files in your course site’s assignment, or as links in a message. ",
    "Work is kept in each student’s browser, so on a shared computer they should download it before they leave.",
  ],
];

/** @type {Step[]} */
export const STEPS = [
  {
    title: "A game small enough to solve",
    minutes: 8,
    idea: "Hexapawn is played on a board of 3 × 3 squares, with three pawns on each side’s nearest row. A pawn steps forward, or captures one square diagonally forward. You win by reaching the far row, or by leaving the other side no move.",
    tasks: [
      ["Play it on paper with a partner, and vote: should the first player win, or the second?"],
      [
        to("Play hexapawn against the machine", "#play?variant=hexapawn"),
        ". You move first. Try each first move.",
      ],
    ],
    questions: [
      {
        question: "Who wins if neither side makes a mistake? How could the machine be sure?",
        answer:
          "The second player. The game is so small that the machine follows every line to its end, so it never has to guess.",
      },
    ],
    notes: [
      [
        "Nobody will beat the machine while moving first. Let that puzzle them before you explain it: the next step shows how it chooses.",
      ],
    ],
  },
  {
    title: "How it chooses",
    minutes: 7,
    idea: "The moves of a game make a tree. Each side picks what is best for itself, so the machine takes the highest value and its opponent the lowest. Values pass up from the ends of the branches. That is minimax.",
    tasks: [
      [
        to("Open the tree", "#tree"),
        ". Work out the value at the top yourself, and then step through the machine’s search.",
      ],
      [
        to("Search the same tree with cut-offs", "#tree?cuts=1"),
        ", and watch which branches the machine leaves out.",
      ],
    ],
    questions: [
      {
        question: "With cut-offs, does the value at the top change? Why may a branch be left out?",
        answer:
          "It does not change. Once one reply shows that a move is no better than one already found, the other replies to it cannot matter. This is alpha-beta, which the 1956 program did not have.",
      },
    ],
    notes: [["The tree can be edited, and downloads as a blank worksheet."]],
  },
  {
    title: "A game too large to solve",
    minutes: 5,
    idea: "On a 6 × 6 chessboard the machine can look only four plies ahead, and must guess at the rest. A ply is one side’s move. To guess, it counts men and moves.",
    tasks: [
      [
        to("See it give up its queen in 1956", "#games?game=kruskal&ply=38"),
        ", and see how long it thought.",
      ],
      [
        to(
          "Match a program that looks two plies ahead against it",
          `#workshop?program=${opponent}&opponent=chess&games=2`,
        ),
        ": press Play a match.",
      ],
    ],
    questions: [
      {
        question: "What does the two-ply program gain, and what does it lose?",
        answer:
          "It answers in seconds rather than minutes, and it overlooks any threat that takes more than one reply to carry out.",
      },
      {
        question: "Besides men and moves, what would you count?",
        answer:
          "Any answer will do, such as the king’s safety, pawns near the far row, or men in the middle. Each costs time, in every position that is scored.",
      },
    ],
    notes: [
      [
        "The 1956 program is lost. The one here is a reconstruction, fitted to the recorded moves, and its minutes are simulated.",
      ],
    ],
  },
  {
    title: "Make an entry",
    minutes: 20,
    idea: `Now make a player of your own. You may have ${ideas} of its ideas on at once. A move that takes over ${minutes} simulated minutes loses the game.`,
    tasks: [
      [
        to("Open the entry in the workshop", `#workshop?program=${entry}`),
        ", and press Play a match to see how it does unchanged.",
      ],
      [
        "Change one thing: an idea, what a man is worth, or the effort. Write down what you expect, and then play the match again. Keep an eye on the longest move.",
      ],
      [
        "Keep the change or undo it, and try another. For a longer trial, choose “Until sure” under Games.",
      ],
      [
        "Put your own name in the field Name. Press Download the program or Copy a link, and hand that in.",
      ],
    ],
    questions: [
      {
        question: "Which change helped most? Was it the one that you expected?",
        answer:
          "Answers will differ, and a good idea can disappoint: the effort that it takes is no longer spent on looking further ahead. QUIESCENCE does harm by itself, and pays once ORDERING is on. Ask for the prediction as well as the score.",
      },
      {
        question: "Is a win by 6 points to 4 proof that a change is better?",
        answer:
          "No. Equal programs often score that. To be sure, choose the unchanged “entry” as the opponent, and “Until sure” under Games. The match then goes on until the evidence is strong enough, which can take hundreds of games.",
      },
    ],
    notes: [
      [
        "The entry’s match is against ",
        code(opponent),
        ", under the tournament’s own time limit, so an entry that thinks too long is found out here. ",
        "A quick student can open a friend’s link and challenge it, or rewrite the bonus in the source.",
      ],
    ],
  },
  {
    title: "The tournament",
    minutes: 10,
    idea: "Every entry plays every other, with each colour in turn.",
    tasks: [
      ["Watch the standings on your teacher’s screen."],
      [
        "In the page of results that your teacher gives you, open one of your entry’s games from the crosstable. Find the move that decided it.",
      ],
    ],
    questions: [
      {
        question: "Which ideas did the best entries share?",
        answer: "Ask the leaders to read out their settings, and keep a tally on the board.",
      },
      {
        question: "Would the same entry win if the tournament were played with other openings?",
        answer:
          "Perhaps not. If the first two intervals overlap, the games cannot tell those entries apart. Change the seed, and see.",
      },
    ],
    notes: [
      [
        to(
          "Open the tournament",
          `#tournament?games=${games}&minutes=${minutes}&ideas=${ideas}&with=${opponent}`,
        ),
        " on the projector. Drop in the files, a folder, or the zip from your course site, or paste the links. Then press Start.",
      ],
      [
        "Thirty entries make about 900 games, which can take several minutes, so start as soon as most are in. ",
        "At the end, download “A page with every game” and give it to the class, for each to look through her own games.",
      ],
      [
        "An entry that does not assemble, or has too many ideas, is named and left out with the reason. A late entry needs only its own games.",
      ],
    ],
  },
];

export const TITLE = `A lesson in ${STEPS.reduce((sum, step) => sum + step.minutes, 0)} minutes`;
