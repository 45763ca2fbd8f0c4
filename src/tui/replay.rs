//! Walking through replayed games on the board.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::board::Mark;
use super::panels::{board_and_side, field, key_hints, position_view, score_sheet};
use super::theme::Theme;
use crate::host::terminal::{Screen, is_control};
use crate::operator::{Detail, Player, ReplayedGame, ReplayedMove};
use crate::rules::{Color, Game};
use crate::text::thousands;

/// How many of the moves that the machine scored are listed.
const CANDIDATES: usize = 4;

/// Shows `replays`, which `player` made, until the user leaves.
pub(crate) fn browse(replays: &[ReplayedGame], player: &Player) -> io::Result<()> {
    if replays.is_empty() {
        return Ok(());
    }
    let mut screen = Screen::enter()?;
    let mut browser = Browser::new(replays, Theme::from_env());
    loop {
        screen.draw(|frame| browser.draw(frame))?;
        match screen.event(Duration::from_secs(60))? {
            Some(Event::Key(key))
                if is_control(key, 'c')
                    || matches!(key.code, KeyCode::Char('q') | KeyCode::Esc) =>
            {
                return Ok(());
            }
            Some(Event::Key(key)) if key.code == KeyCode::Tab => {
                if let Ok(thought) =
                    player.begin(&browser.game().up_to(browser.ply), &Detail::Scores)
                {
                    super::console::open(player, thought.machine())?;
                }
            }
            Some(Event::Key(key)) => browser.key(key.code),
            Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::ScrollUp => {
                browser.key(KeyCode::Left)
            }
            Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::ScrollDown => {
                browser.key(KeyCode::Right)
            }
            _ => {}
        }
    }
}

struct Browser<'a> {
    replays: &'a [ReplayedGame],
    theme: Theme,
    /// Which of the replays is shown.
    shown: usize,
    /// How many moves have been made on the board. The next is marked on it.
    ply: usize,
    bottom: Color,
}

impl<'a> Browser<'a> {
    fn new(replays: &'a [ReplayedGame], theme: Theme) -> Browser<'a> {
        Browser {
            replays,
            theme,
            shown: 0,
            ply: 0,
            bottom: Color::White,
        }
    }

    fn replay(&self) -> &'a ReplayedGame {
        &self.replays[self.shown]
    }

    fn game(&self) -> &'a Game {
        &self.replay().game.record.game
    }

    fn replayed(&self, ply: usize) -> Option<&'a ReplayedMove> {
        self.replay()
            .moves
            .iter()
            .find(|replayed| replayed.ply == ply)
    }

    fn open(&mut self, index: usize) {
        self.shown = index;
        self.ply = 0;
    }

    fn key(&mut self, key: KeyCode) {
        let ply = self.ply;
        let last = self.game().moves().len();
        let games = self.replays.len();
        let mut mismatches = self
            .replay()
            .moves
            .iter()
            .filter(|each| !each.matches())
            .map(|each| each.ply);
        match key {
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ' | 'l') => {
                self.ply = last.min(ply + 1)
            }
            KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => {
                self.ply = ply.saturating_sub(1)
            }
            KeyCode::Down | KeyCode::Char('j') => self.ply = last.min(ply + 2),
            KeyCode::Up | KeyCode::Char('k') => self.ply = ply.saturating_sub(2),
            KeyCode::Home => self.ply = 0,
            KeyCode::End => self.ply = last,
            KeyCode::Char('n') => self.ply = mismatches.find(|&other| other > ply).unwrap_or(ply),
            KeyCode::Char('p' | 'N') => {
                self.ply = mismatches.rfind(|&other| other < ply).unwrap_or(ply)
            }
            KeyCode::PageDown | KeyCode::Char(']') => self.open((self.shown + 1) % games),
            KeyCode::PageUp | KeyCode::Char('[') => self.open((self.shown + games - 1) % games),
            KeyCode::Char('f') => self.bottom = !self.bottom,
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let theme = self.theme;
        let [title, middle, status, hints] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(frame.area());
        let [board, side] = board_and_side(self.game().start().board(), middle);
        let [machine, moves] =
            Layout::vertical([Length(CANDIDATES as u16 + 6), Fill(1)]).areas(side);
        let replayed = self.replayed(self.ply);

        frame.render_widget(Line::styled(self.title(), theme.accent()).centered(), title);
        let view = position_view(&self.game().positions()[self.ply], self.bottom, theme)
            .mark_move(
                replayed.map(|replayed| replayed.decision.played),
                Mark::Alternative,
            )
            .mark_move(self.game().moves().get(self.ply).copied(), Mark::Moved);
        frame.render_widget(view, board);
        let figures = replayed.map_or_else(Vec::new, |replayed| self.figures(replayed));
        frame.render_widget(
            Paragraph::new(figures).block(theme.panel("MANIAC I")),
            machine,
        );
        let flag = |ply| match self.replayed(ply).map(ReplayedMove::matches) {
            Some(true) => Span::styled(" ✓", theme.good()),
            Some(false) => Span::styled(" ✗", theme.error()),
            None => Span::default(),
        };
        let sheet = score_sheet(
            self.game(),
            Some(self.ply),
            moves.height.saturating_sub(2),
            theme,
            flag,
        );
        let comparisons = &self.replay().moves;
        let matched = format!(
            "Moves: {} of {} matched",
            comparisons.iter().filter(|each| each.matches()).count(),
            comparisons.len()
        );
        frame.render_widget(Paragraph::new(sheet).block(theme.panel(&matched)), moves);
        frame.render_widget(self.status(), status);
        let keys = [
            ("← →", "move"),
            ("n p", "mismatch"),
            ("[ ]", "game"),
            ("f", "flip"),
            ("Tab", "debugger"),
            ("q", "leave"),
        ];
        frame.render_widget(key_hints(&keys, theme), hints);
    }

    fn title(&self) -> String {
        let game = &self.replay().game;
        let [white, black] = Color::ALL.map(|side| {
            game.record
                .player(side)
                .unwrap_or(side.fold("White", "Black"))
        });
        crate::text::printable(&format!(
            "{} ({} of {}): {white} – {black}",
            game.name,
            self.shown + 1,
            self.replays.len()
        ))
    }

    fn figures(
        &self,
        ReplayedMove {
            position,
            recorded,
            decision,
            ..
        }: &ReplayedMove,
    ) -> Vec<Line<'static>> {
        let mut lines = vec![
            field(
                "plays",
                format!(
                    "{}, score {}",
                    position.san(decision.played),
                    decision.score
                ),
                self.theme,
            ),
            field(
                "minutes",
                format!("{:.1}", decision.time.minutes()),
                self.theme,
            ),
            field("orders", thousands(decision.orders), self.theme),
            Line::default(),
        ];
        let mut ranked: Vec<_> = decision.candidates().collect();
        ranked.sort_by_key(|&(tried, score, _)| (-score, tried != decision.played));
        // However low it ranks, the recorded move has a line.
        let unlisted = ranked
            .iter()
            .skip(CANDIDATES)
            .any(|(tried, ..)| tried == recorded);
        let listed = (1..).zip(ranked).filter(|(rank, (tried, ..))| {
            rank + usize::from(unlisted) <= CANDIDATES || tried == recorded
        });
        lines.extend(listed.map(|(rank, (tried, score, _))| {
            let note = if tried == *recorded { "recorded" } else { "" };
            Line::from(format!(
                "{rank:2}. {:8}{:6}  {note}",
                position.san(tried),
                score
            ))
        }));
        lines
    }

    fn status(&self) -> Line<'static> {
        let position = &self.game().positions()[self.ply];
        let Some(&recorded) = self.game().moves().get(self.ply) else {
            let result = self
                .replay()
                .game
                .record
                .outcome
                .map_or("*".into(), |outcome| outcome.to_string());
            let ending = self
                .game()
                .ending()
                .map_or("The record ends here".into(), |ending| ending.to_string());
            return Line::from(format!("{ending}. {result}"));
        };
        let next = format!("Next: {} {}", position.move_label(), position.san(recorded));
        match self.replayed(self.ply) {
            None => Line::from(next),
            Some(same) if same.matches() => Line::styled(
                format!("{next}, which the emulated machine plays too"),
                self.theme.good(),
            ),
            Some(other) => Line::styled(
                format!(
                    "{next}, but the emulated machine plays {}",
                    position.san(other.decision.played)
                ),
                self.theme.error(),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::load::load;
    use crate::tui::picture;

    #[test]
    fn a_mismatch_shows_both_moves() {
        let mut game = crate::library::recorded_game("beginner").unwrap();
        // 3. a3 was never played, and the machine would not play it.
        game.record.game = game.record.game.up_to(4);
        game.record.game.play_written("a3").unwrap();
        let player = Player::new(load("chess", &[]).unwrap());
        let replays =
            crate::host::replay::replay_records(&player, vec![game], None, || {}).unwrap();
        let mut browser = Browser::new(&replays, Theme { color: false });
        [KeyCode::End, KeyCode::Char('p')]
            .into_iter()
            .for_each(|key| browser.key(key));
        insta::assert_snapshot!(picture(80, 24, |frame| browser.draw(frame)));
        for (width, height) in [(0, 0), (1, 1), (19, 6), (54, 9), (300, 100)] {
            picture(width, height, |frame| browser.draw(frame));
        }
    }
}
