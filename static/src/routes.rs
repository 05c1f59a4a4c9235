//! The app's one route table. The server serves the page at these addresses, and writes the table into it for the
//! client's router.

/// An address of the app.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct AppRoute {
    /// Without the first slash; `*` is any one segment.
    pub pattern: &'static str,
    /// The page's texts are `meta.NAME.title` and `meta.NAME.description` in `lang/site/`.
    pub name: &'static str,
    /// The module in `js/` whose default export builds the page.
    pub module: &'static str,
    /// The sheets in `css/` that the page needs besides those of `index.html`, in order and without `.css`.
    pub styles: &'static [&'static str],
    /// Whether search engines may list it.
    pub public: bool,
}

const TOURNAMENT: &[&str] = &["form", "tournament"];

/// The first route that matches is taken.
pub const APP_ROUTES: &[AppRoute] = &[
    AppRoute::new("", "home", "home/page.js", &["home"]).public(),
    AppRoute::new("r/*", "invite", "room/page.js", &[]),
    AppRoute::new("g/*", "replay", "replay/page.js", &["replay"]),
    AppRoute::new("games", "games", "pages/games.js", &["list"]),
    AppRoute::new("p/*", "player", "ratings/player.js", &["list", "ratings"]),
    AppRoute::new("leaderboard", "leaderboard", "ratings/leaderboard.js", &["ratings"]),
    AppRoute::new("me", "me", "pages/me.js", &[]),
    AppRoute::new("admin", "admin", "admin/page.js", &["admin"]),
    AppRoute::new("learn", "learn", "learn/page.js", &["learn"]).public(),
    AppRoute::new("learn/*", "learn", "learn/page.js", &["learn"]),
    AppRoute::new("t", "tournaments", "tournament/hub.js", &["list", "form", "tournament"]).public(),
    AppRoute::new("t/new", "tournaments", "tournament/create.js", TOURNAMENT),
    AppRoute::new("t/*", "tournament", "tournament/entrant.js", TOURNAMENT),
    AppRoute::new("t/*/r/*", "tournament", "tournament/match.js", &["tournament"]),
    AppRoute::new("t/*/live", "tournament", "tournament/projector.js", &["tournament", "projector"]),
    AppRoute::new("t/*/organise", "tournament", "tournament/organiser/page.js", TOURNAMENT),
    AppRoute::new("c", "card", "class/card.js", &[]),
    AppRoute::new("c/new", "class", "class/teacher/create.js", &["form"]),
    AppRoute::new("c/*", "class", "class/teacher/page.js", &["list", "form", "tournament", "projector", "teacher"]),
    AppRoute::new("class", "class", "class/page.js", &["list", "class"]),
    AppRoute::new("review/*", "review", "coach/review.js", &["coach"]),
    AppRoute::new("analysis", "analysis", "coach/analysis.js", &["coach"]).public(),
    AppRoute::new("analysis/*/*/*", "analysis", "coach/analysis.js", &["coach"]),
    AppRoute::new("puzzles", "puzzles", "coach/puzzles.js", &["coach"]).public(),
    AppRoute::new("puzzles/*/*", "puzzles", "coach/puzzle.js", &["coach"]),
    AppRoute::new("practice/*", "puzzles", "coach/practice.js", &["coach"]),
];

/// The table as `js/router.js` reads it.
pub fn as_json() -> String {
    let rows: Vec<_> = APP_ROUTES.iter().map(|route| (route.pattern, route.module, route.styles)).collect();
    serde_json::json!(rows).to_string()
}

impl AppRoute {
    const fn new(pattern: &'static str, name: &'static str, module: &'static str, styles: &'static [&str]) -> AppRoute {
        AppRoute { pattern, name, module, styles, public: false }
    }

    const fn public(self) -> AppRoute {
        AppRoute { public: true, ..self }
    }

    pub fn find(path: &str) -> Option<&'static AppRoute> {
        APP_ROUTES.iter().find(|route| route.matches(path))
    }

    fn matches(&self, path: &str) -> bool {
        let fits = |(wanted, segment): (&str, &str)| wanted == segment || (wanted == "*" && !segment.is_empty());
        base(self.pattern) == base(path) && self.pattern.split('/').zip(path.split('/')).all(fits)
    }
}

/// The way from a page back to the site's root. It is relative, so that the site works under any path prefix.
pub fn base(path: &str) -> String {
    match path.matches('/').count() {
        0 => "./".into(),
        depth => "../".repeat(depth),
    }
}
