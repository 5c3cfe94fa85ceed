//! No link in the manual, the tour or the code is dead, and the README leads to every page.

use std::fs;
use std::path::{Path, PathBuf};

use arbiter_arena::scenario::Setting;
use arbiter_arena::teaching::Lesson;
use regex_lite::Regex;

use crate::support::{files_in, read};

const TOUR: &str = "www/tour/site/index.html";

/// The first group of each match.
fn find_all(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &String| {
        let is_kept = |it: &char| it.is_alphanumeric() || "-_".contains(*it);
        heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect::<String>()
    };
    find_all(r"(?m)^#+ (.*)", &read(page)).iter().map(slug).any(|it| it == anchor)
}

#[test]
fn the_readme_lists_every_page_and_there_are_few() {
    let (readme, pages) = (read("README.md"), files_in("docs", "md"));
    assert!(pages.len() <= 26);
    let index = readme.split_once("\n## Manual").unwrap().1;
    for page in pages {
        assert!(index.contains(&format!("({})", page.display())), "{page:?}");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let mut dead = Vec::new();
    for page in
        files_in("docs", "md").into_iter().chain(["README.md", "CHANGELOG.md"].map(PathBuf::from))
    {
        for link in find_all(r"\]\(([^):]*)\)", &read(&page)) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if fs::metadata(&target).is_err() || !anchor.is_empty() && !has_heading(&target, anchor)
            {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn every_page_that_the_code_names_exists() {
    let code = ["src", "examples", "www"].map(|folder| files_in(folder, "rs")).concat();
    for file in code.into_iter().chain(["x", "index.html", TOUR].map(PathBuf::from)) {
        for page in find_all(r"(docs/[a-z-]+\.[a-z]+)", &read(&file)) {
            assert!(fs::metadata(&page).is_ok(), "{file:?} names {page}");
        }
    }
}

#[test]
fn each_chapter_of_the_tour_leads_to_the_first_lesson_on_its_design() {
    let tour = read(TOUR);
    let chapters: Vec<_> = tour.split("<section id=\"").skip(1).take(5).collect();
    for chapter in chapters {
        let is_its_topic = |lesson: &&Lesson| {
            chapter.starts_with(&format!("{:?}\"", lesson.entry().topic).to_lowercase())
        };
        let first = Lesson::all().iter().find(is_its_topic).unwrap();
        assert_eq!(find_all(r#"href="../#lesson/(.*?)""#, chapter), [first.name()]);
    }
    assert!(Lesson::all().is_sorted_by_key(|lesson| lesson.entry().topic));
}

#[test]
fn the_tours_other_links_and_its_settings_are_real() {
    let tour = read(TOUR);
    for anchor in find_all(r##"href="#(.*?)""##, &tour) {
        assert!(tour.contains(&format!("<section id=\"{anchor}\">")), "{anchor}");
    }
    for name in find_all(r#"#lesson/(.*?)""#, &tour) {
        Lesson::named(&name).unwrap();
    }
    for page in find_all(r#"#manual/(.*?)""#, &tour) {
        fs::metadata(format!("docs/{page}.md")).unwrap();
    }
    let settings = find_all(r#"data-setting="(.*?)<"#, &tour);
    assert_eq!(settings.len(), 3);
    for (key, shown) in settings.iter().map(|it| it.split_once("\">").unwrap()) {
        assert_eq!(Setting::find(key).unwrap().default_value().to_string(), shown);
    }
}
