//! Holds a run to a chosen speed. Pacing changes when orders are run, never what they do.

use std::{fmt, str::FromStr, time::Duration};

use serde::Deserialize;

use super::Run;
use super::lamps::LampPanel;
use crate::machine::{Machine, Micros, Slice};
use crate::text::excerpt;

/// The time between frames of a paced run.
const FRAME: Duration = Duration::from_millis(33);
/// A longer gap between frames was a pause, and is not made up.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// The pieces into which a frame is cut, so that the lamps can be sampled between them.
const SLICES: u64 = 32;
/// Fewer when speed is what is asked for: taking up a run costs as much as some 100,000 orders.
const SLICES_FLAT_OUT: u64 = 2;
/// The most orders in a frame, which keeps the keys answering. A prime in each of its [`SLICES`], so
/// as not to beat with loops.
const FRAME_ORDERS: u64 = SLICES * 65_537;

/// Simulated seconds for each real second.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct Speed(f64);

impl Speed {
    /// As fast as the machine ran in 1956.
    pub(crate) const REAL_TIME: Speed = Speed(1.0);
    /// About a second for a chess move: no wait, but time to see the lamps.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) const BRISK: Speed = Speed(600.0);
    /// As fast as the host can go.
    pub(crate) const FLAT_OUT: Speed = Speed(f64::INFINITY);
    /// The steps of [`Speed::faster`] and [`Speed::slower`]. The first is about three orders a second.
    const STEPS: [f64; 9] = [
        0.0003,
        0.001,
        0.01,
        0.1,
        1.0,
        10.0,
        60.0,
        600.0,
        f64::INFINITY,
    ];

    /// The next step up, if there is one.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn faster(self) -> Speed {
        Speed::STEPS
            .into_iter()
            .find(|&step| step > self.0)
            .map_or(self, Speed)
    }

    /// The next step down, if there is one.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn slower(self) -> Speed {
        Speed::STEPS
            .into_iter()
            .rfind(|&step| step < self.0)
            .map_or(self, Speed)
    }
}

/// The text names no speed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `real` (as in 1956), `max`, or a multiple of real time such as `60x` or `0.01x`")]
pub(crate) struct ParseSpeedError;

impl FromStr for Speed {
    type Err = ParseSpeedError;

    fn from_str(text: &str) -> Result<Speed, ParseSpeedError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "real" | "1956" => Ok(Speed::REAL_TIME),
            "max" => Ok(Speed::FLAT_OUT),
            other => match other.strip_suffix(['x', '×']).unwrap_or(other).parse() {
                Ok(times) if times > 0.0 => Ok(Speed(times)),
                _ => Err(ParseSpeedError),
            },
        }
    }
}

/// Refuses a link's speed before there is anything to run at it.
pub(crate) fn check_speed(text: String) -> anyhow::Result<()> {
    match text.parse::<Speed>() {
        Ok(_) => Ok(()),
        Err(error) => anyhow::bail!("the link has speed={}; {error}", excerpt(&text)),
    }
}

impl TryFrom<String> for Speed {
    type Error = ParseSpeedError;

    fn try_from(text: String) -> Result<Speed, ParseSpeedError> {
        text.parse()
    }
}

/// In the form that is parsed.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Speed::REAL_TIME => f.pad("real"),
            Speed::FLAT_OUT => f.pad("max"),
            Speed(times) => f.pad(&format!("{times}x")),
        }
    }
}

/// A paced run: call [`Pacer::run_frame`], wait [`Pacer::rest`] for input, and repeat.
///
/// Each `now` is the real time since any fixed moment.
#[derive(Clone, Debug)]
pub(crate) struct Pacer {
    /// May be changed at any time.
    pub speed: Speed,
    /// As the last frame lit them; or steady, if the run ended in it.
    pub lamps: LampPanel,
    last: Option<Frame>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    began: Duration,
    /// The reading, in microseconds, that the machine's clock was to reach.
    goal: f64,
}

impl Pacer {
    pub(crate) fn new(speed: Speed) -> Pacer {
        Pacer {
            speed,
            lamps: LampPanel::default(),
            last: None,
        }
    }

    /// Forgets the run so far. Call it when the machine was replaced, or moved by other means.
    pub(crate) fn restart(&mut self) {
        self.last = None;
    }

    /// Runs for the real time that has passed since the last frame. `None` means that there is more to do.
    pub(crate) fn run_frame<R: Run>(&mut self, run: &mut R, now: Duration) -> Option<R::End> {
        let clock_of = |run: &R| run.machine().map_or(Micros(0), Machine::clock);
        let began = clock_of(run);
        let Micros(allowed) = self.allow(began, now) - began;
        let slices = if self.speed == Speed::FLAT_OUT {
            SLICES_FLAT_OUT
        } else {
            SLICES
        };
        self.lamps = LampPanel::default();
        let end = (1..=slices).find_map(|slice| {
            let due = allowed.div_ceil(slices).saturating_mul(slice).min(allowed);
            let spent = clock_of(run).0.saturating_sub(began.0);
            let end = run.advance(Slice {
                orders: FRAME_ORDERS / slices,
                time: Micros(due.saturating_sub(spent)),
            });
            if let Some(machine) = run.machine() {
                self.lamps.sample(&machine.registers);
            }
            end
        })?;
        if let Some(machine) = run.machine() {
            self.lamps = LampPanel::steady(&machine.registers);
        }
        Some(end)
    }

    /// How long to wait before the next frame.
    pub(crate) fn rest(&self, now: Duration) -> Duration {
        match self.last {
            Some(last) if self.speed != Speed::FLAT_OUT => (last.began + FRAME).saturating_sub(now),
            _ => Duration::ZERO,
        }
    }

    /// The reading that the machine's clock, now at `clock`, may reach.
    fn allow(&mut self, clock: Micros, now: Duration) -> Micros {
        let clock = clock.0 as f64;
        let goal = match self.last {
            _ if self.speed == Speed::FLAT_OUT => f64::INFINITY,
            None => clock,
            // An order that overran its goal is waited out. A goal that was missed is not made up.
            Some(last) => {
                let gap = now.saturating_sub(last.began).min(LONGEST_GAP);
                last.goal.min(clock + 1.0) + gap.as_secs_f64() * 1e6 * self.speed.0
            }
        };
        self.last = Some(Frame { began: now, goal });
        Micros(goal as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clock of a machine of 90-microsecond orders, after frames at these milliseconds.
    fn clock_after(speed: &str, frames: impl Iterator<Item = u64>) -> u64 {
        let mut pacer = Pacer::new(speed.parse().unwrap());
        frames.fold(0, |clock, millis| {
            let goal = pacer.allow(Micros(clock), Duration::from_millis(millis));
            clock.max(goal.0.next_multiple_of(90))
        })
    }

    #[test]
    fn simulated_time_keeps_its_ratio_to_real_time() {
        for (speed, micros) in [
            ("0.0003x", 3_000),
            ("real", 10_000_000),
            ("60", 600_000_000),
        ] {
            let clock = clock_after(speed, (0..=10_000).step_by(20));
            assert!(clock.abs_diff(micros) <= 90, "{speed}: {clock}");
        }
    }

    #[test]
    fn a_pause_is_not_made_up() {
        assert!(clock_after("real", [0, 60_000, 60_020].into_iter()) < 300_000);
    }

    #[test]
    fn speeds_round_trip_and_nonsense_is_refused() {
        for speed in Speed::STEPS.map(Speed) {
            assert_eq!(speed.to_string().parse(), Ok(speed));
        }
        for text in ["", "0", "-1x", "NaN", "fast"] {
            assert_eq!(text.parse::<Speed>(), Err(ParseSpeedError), "{text}");
        }
    }
}
