//! What each lesson says of its fight, the fight does. A claim is quoted, so that neither can change alone.

use arbiter_arena::analysis::findings;
use arbiter_arena::sim::Metrics;
use arbiter_arena::teaching::Lesson;
use serde_json::Value;

use crate::support::{Played, distance, play_with};

struct Story(&'static Lesson);

impl Story {
    fn of(name: &str) -> Self {
        Self(Lesson::named(name).unwrap())
    }

    fn play(&self, ticks: u32, settings: &[(&str, &str)]) -> Played {
        let start = serde_json::from_str(&self.0.start().to_json()).unwrap();
        play_with(start, f64::from(ticks) / 20.0, settings)
    }

    /// As far as the learner is first shown.
    fn watched(&self) -> Played {
        self.play(self.0.watch_until(), &[])
    }

    /// Through the tick whose decision is on show where the repair begins.
    fn rewound(&self) -> Played {
        self.play(self.0.look_at() + 1, &[])
    }

    /// After twelve seconds with one setting changed.
    fn with(&self, key: &str, value: &str) -> Metrics {
        self.play(240, &[(key, value)]).report.metrics
    }

    #[track_caller]
    fn says(&self, claim: &str, is_true: bool) {
        let text = std::fs::read_to_string(format!("www/lessons/{}.md", self.0.name())).unwrap();
        assert!(text.contains(claim), "it no longer says {claim:?}");
        assert!(is_true, "{claim:?} is not true");
    }
}

/// The verdicts that a source has had, each with its priority.
fn verdicts<'a>(played: &'a Played, source: &'a str) -> impl Iterator<Item = (u64, &'a str)> {
    let own = played.events("request").filter(move |it| it["source"] == source);
    own.map(|it| (it["priority"].as_u64().unwrap(), it["verdict"].as_str().unwrap()))
}

fn count(played: &Played, bot: &str, action: &str) -> usize {
    played.actions(bot).iter().filter(|it| it.0 == action).count()
}

#[test]
fn every_lesson_rewinds_to_a_moment_that_has_been_watched_and_at_which_its_bot_lives() {
    for lesson in Lesson::all() {
        let is_alive = Story(lesson).rewound().unit(&lesson.entry().select).alive;
        let is_seen = lesson.is_challenge() || lesson.look_at() < lesson.watch_until();
        assert!(is_alive && is_seen, "{}", lesson.name());
    }
}

#[test]
fn the_lessons_on_priorities() {
    let it = Story::of("last-call-wins");
    let metrics = it.watched().report.metrics;
    it.says("[x] Shake on the spot, and burn", metrics.jitter > 10 && metrics.hazard_deaths == 1);
    it.says("We have rewound to the struggle", it.rewound().report.metrics.jitter > 0);

    let it = Story::of("priority-ladder");
    let played = it.watched();
    let dodges: Vec<_> = verdicts(&played, "boss_mechanic").collect();
    it.says("[x] Stand calmly in the fire", played.report.metrics.hazard_deaths == 1);
    it.says("There was no jitter", played.report.metrics.jitter == 0);
    it.says(
        "every dodge was refused as lower",
        dodges.len() > 9 && dodges.iter().all(|it| *it == (100, "lower_priority")),
    );

    let it = Story::of("walked-back-in");
    let played = it.watched();
    it.says(
        "[x] It walks back into the fire, and dodges again",
        played.report.metrics.dodges_undone > 1,
    );
    it.says(
        "held it still for a second at a lower priority",
        verdicts(&played, "boss_mechanic").any(|it| it == (199, "accepted")),
    );

    let it = Story::of("mode-first");
    let last =
        verdicts(&it.rewound(), "interrupt_positioning").last().map(|it| (it.0, it.1.to_owned()));
    it.says("ask why not Interrupt", last == Some((220, "lower_priority".into())));
    it.says("the spell landed", it.watched().report.metrics.casts_landed == 1);
    let wins = |priority| {
        it.play(80, &[("movement.priority.interrupt_positioning", priority)])
            .won("Mage", "interrupt_positioning")
    };
    it.says("It takes 240 to win", wins("240") && !wins("239"));
    it.says("so would 199", wins("199"));
}

#[test]
fn the_lessons_on_a_requests_life() {
    let it = Story::of("duplicates");
    it.says("[x] About 60", (58..=62).contains(&it.watched().report.metrics.move_commands));
    it.says("Try 5 as well", it.with("movement.dedup_distance", "5").hazard_damage > 0.0);

    let it = Story::of("never-ending-requests");
    let played = it.watched();
    let path = played.path("Scout");
    it.says("[x] It stands still for ever", path[45] == path[path.len() - 1]);
    it.says(
        "refused again and again",
        verdicts(&played, "loot").filter(|it| it.1 == "lower_priority").count() > 9,
    );
    it.says(
        "Raising Loot over 180 gets this purse",
        it.with("movement.priority.loot", "181").objectives == 1,
    );
}

#[test]
fn the_lessons_on_scores() {
    let it = Story::of("first-viable");
    let played = it.watched();
    it.says(
        "[x] It heals itself, and dies",
        count(&played, "Warlock", "Drain Life") > 0 && played.report.metrics.deaths == 1,
    );
    it.says("never got as far as Spell Lock", count(&played, "Warlock", "Spell Lock") == 0);

    let it = Story::of("anatomy-of-a-score");
    let played = it.watched();
    it.says(
        "What does it cast?",
        count(&played, "Mage", "Prismatic Barrier") == 0 && played.report.metrics.deaths == 1,
    );
    let next = it.play(it.0.look_at() + 2, &[]).actions("Mage").len();
    it.says("We have rewound to the fatal choice", next == it.rewound().actions("Mage").len() + 1);

    let it = Story::of("response-curves");
    let played = it.watched();
    it.says(
        "0 up to 70%, and then climbs in a straight line to 1 at 75%",
        include_str!("../../www/classes/mage.json")
            .contains(r#""cast_progress", "curve": [[0.7, 0], [0.75, 1]]"#),
    );
    it.says(
        "even the top of the curve is not enough",
        played.actions("Mage") == [("Arcane Blast", "Witch")] && played.report.metrics.deaths == 1,
    );

    let it = Story::of("who-gets-the-heal");
    let played = it.watched();
    it.says(
        "The quick heal went to the mage",
        played.actions("Healer")[0] == ("Holy Shock", "Mage"),
    );
    it.says(
        "reached the tank too late",
        played.actions("Healer")[1].1 == "Tank" && !played.unit("Tank").alive,
    );
    it.says(
        "Smash reaches only the tank",
        played.unit("Mage").alive && played.unit("Healer").health == 1.0,
    );

    for (name, claim) in [
        ("roles-and-contexts", "[x] Attacks"),
        ("tuning", "The priest attacks while its tank bleeds"),
    ] {
        let it = Story::of(name);
        let played = it.watched();
        let (attacks, others): (Vec<_>, Vec<_>) =
            played.actions("Priest").into_iter().partition(|it| it.1 == "Ogre");
        it.says(claim, attacks.len() > 2 * others.len() && !played.unit("Tank").alive);
    }
    let it = Story::of("roles-and-contexts");
    let deaths = |key, value| it.play(600, &[(key, value)]).report.metrics.deaths;
    let mended = [
        deaths("scoring.role.healer.group_protection", "2"),
        deaths("scoring.role.healer.damage", "0.3"),
    ];
    it.says("mending either hides the other", mended == [0, 0]);
}

#[test]
fn the_lessons_on_perception() {
    let it = Story::of("snapshots-and-ids");
    let rewound = it.rewound();
    it.says(
        "just after the crate broke",
        !rewound.unit("Crate").alive && rewound.report.metrics.kills == 1,
    );
    let stale =
        findings(it.0.start(), it.0.look_at()).iter().any(|it| it.text.contains("already dead"));
    it.says("[x] It keeps trying to hit the broken one", stale);
    let casts =
        it.watched().actions("Druid").iter().filter(|it| **it == ("Moonfire", "Barrel")).count();
    it.says("cast that on the barrel again and again", casts > 2);

    let it = Story::of("live-scans");
    let deadlocks = |ticks| it.play(ticks, &[]).report.metrics.deadlocks;
    it.says(
        "That is a **deadlock**",
        [deadlocks(it.0.look_at() - 1), deadlocks(it.0.look_at())] == [0, 1],
    );
    let hurried = it.with("perception.lock_timeout_ms", "100");
    it.says(
        "A timeout only shortens a deadlock",
        hurried.deadlocks > 0 && hurried.longest_block_ms < 300.0,
    );
    it.says(
        "a fire warns for less than that",
        it.with("perception.mode", "snapshot").hazard_damage > 0.0,
    );

    let it = Story::of("choosing-a-target");
    let is_on_tortoise =
        |played: Played| played.unit("Shaman").target.as_deref() == Some("Tortoise");
    it.says("[x] The tortoise", is_on_tortoise(it.rewound()) && is_on_tortoise(it.watched()));
}

#[test]
fn the_lessons_on_a_server() {
    let last_tick = |played: &Played, field: &str| {
        played.events("tick").last().unwrap()[field].as_f64().unwrap()
    };
    let it = Story::of("the-barrier");
    it.says(
        "each took five times as long",
        ((50.0 + last_tick(&it.rewound(), "blocked_ms")) / 50.0).round() == 5.0,
    );
    it.says(
        "More workers cannot make one update shorter",
        it.with("scheduler.workers", "16").longest_block_ms >= 200.0,
    );
    let strategies =
        ["barrier", "fire_and_forget", "poll", "short_timeout", "batch_timeout", "async_queue"];
    let free =
        strategies.iter().filter(|name| it.with("scheduler.strategy", name).main_blocked_ms == 0.0);
    it.says("Three of the six strategies never wait", free.count() == 3);

    let it = Story::of("one-hung-bot");
    it.says("[x] They never think again, and burn", it.watched().report.metrics.hazard_deaths == 2);
    it.says(
        "Four ticks later none was left",
        [23, 24].map(|ticks| it.play(ticks, &[]).report.metrics.workers_lost) == [3, 4],
    );
    let [ten, eleven] = ["10", "11"].map(|workers| it.with("scheduler.workers", workers));
    it.says(
        "With more than ten workers some survive",
        ten.deaths > 0 && (eleven.deaths, eleven.workers_lost) == (0, 10),
    );

    let it = Story::of("choosing-a-strategy");
    let played = it.watched();
    let metrics = &played.report.metrics;
    it.says(
        "[x] No, however often it throws",
        metrics.errors > 9 && (metrics.errors_seen, metrics.bots_removed) == (0, 0),
    );
    it.says("two thirds of its speed", last_tick(&played, "blocked_ms") == 25.0);
    let is_sound = |name: &&&str| {
        let metrics = it.with("scheduler.strategy", name);
        (metrics.main_blocked_ms, metrics.errors_seen, metrics.bots_removed) == (0.0, 1, 2)
    };
    it.says(
        "Polling and the async queue do well on all three",
        strategies.iter().filter(is_sound).eq(&["poll", "async_queue"]),
    );

    let it = Story::of("stale-teleport");
    it.says("[x] In the lava", distance(it.watched().unit("Scout").at, [13.0, 11.0]) < 0.1);
    let is_refusal = |step: &Value| step["step"] == "refused" && step["t_ms"] == 4500;
    it.says(
        "refused at 4.5 s",
        it.play(100, &[("pitfall.no_seal", "false")]).events("placement").any(is_refusal),
    );
}

#[test]
fn the_broken_raid_and_the_lessons_on_brains() {
    let it = Story::of("broken-raid");
    let named = Lesson::named("roles-and-contexts").unwrap().number();
    it.says(&format!("multipliers with lesson {named}'s"), true);
    it.says(
        "Each mark on the timeline is a finding",
        !findings(it.0.start(), it.0.look_at()).is_empty(),
    );

    let it = Story::of("first-rule");
    let played = it.watched();
    it.says("[x] Stay where it is, and keep stabbing", played.report.metrics.deaths == 1);
    it.says("nothing even asked to move it", verdicts(&played, "boss_mechanic").count() == 0);

    let it = Story::of("first-consideration");
    let played = it.watched();
    it.says(
        "[x] At once, in full health",
        played.actions("Wizard")[0].0 == "Mend" && played.report.metrics.healing == 0.0,
    );
}

#[test]
fn the_lessons_on_scored_rules_and_on_sight() {
    let it = Story::of("scored-rules");
    let played = it.watched();
    let keeps_on = played.path("Courier").is_sorted_by(|a, b| a[0] <= b[0]);
    it.says("[x] Walk straight on, and be shot", keeps_on && played.report.metrics.deaths == 1);

    let it = Story::of("sight-and-memory");
    let path = it.watched().path("Guard");
    let farthest = path.iter().map(|it| it[0]).fold(f64::MIN, f64::max);
    let is_back = path[path.len() - 1][0] < farthest - 2.0;
    it.says("[x] Give up at once, and walk back", is_back && farthest < -5.0);
}
