use crate::{Page, checkout};

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&char| char.is_alphanumeric() || " -_".contains(char));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_heading =
                || Page::read(path.clone()).headings.iter().any(|it| anchor(it) == heading);
            let is_sound = checkout().join(&path).exists() && (heading.is_empty() || has_heading());
            assert!(is_sound, "{}: {link}", page.path.display());
        }
    }
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = Page::read("README.md".into());
    for page in Page::all().iter().filter(|page| page.path.starts_with("docs")) {
        let is_linked = readme.links.iter().any(|link| page.path == **link);
        assert!(is_linked, "{}", page.path.display());
    }
}
