//! One game that has been played, as `play` shows it.

use serde_json::{Value, json};
use warsim::{Course, GameResult, Position};

use crate::json;

pub struct Played {
    /// The seed and the game's number, where they say something about it.
    pub seed: Option<u64>,
    pub game: Option<u64>,
    /// The deal, unless it is the one that the user has just typed.
    pub deal: Option<Position>,
    pub result: GameResult,
    pub course: Option<Course>,
}

impl Played {
    pub fn json(&self) -> Value {
        let (result, mut all) = (&self.result, json::outcome(self.result.outcome()));
        let by_seat = |value: &dyn Fn(_) -> Value| result.seats().map(value).collect::<Value>();
        all["turns"] = result.turns().into();
        all["cards"] = result.cards().into();
        all["wars"] = result.wars().into();
        all["deepest_war"] = result.deepest_war().into();
        all["held"] = by_seat(&|seat| result.held(seat).into());
        if result.seats().len() > 2 {
            all["went_out"] = by_seat(&|seat| result.went_out(seat).into());
            all["first_out"] = result.first_out().into();
        }
        self.seed.inspect(|seed| all["seed"] = seed.to_string().into());
        self.game.inspect(|game| all["game"] = game.to_string().into());
        self.deal.iter().for_each(|deal| all["deal"] = deal.to_string().into());
        if let Some(course) = self.course {
            all["course"] = json!({
                "lead_changes": course.lead_changes(),
                "last_lead_change": course.last_lead_change(),
                "fewest_held": by_seat(&|seat| course.fewest_held(seat).into()),
                "most_held": by_seat(&|seat| course.most_held(seat).into()),
            });
        }
        all
    }
}
