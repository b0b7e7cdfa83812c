//! Says where a probe's report differs from what it should be.

const MOST_SHOWN: usize = 8;

/// `None` if the report starts with the kept catalogue and goes on as the native one does.
pub(super) fn fault(report: &str, catalogue: &str, native: &str) -> Option<String> {
    let Some(rest) = report.strip_prefix(catalogue) else {
        let start: String = report.split_inclusive('\n').take(catalogue.lines().count()).collect();
        return Some(format!("differs from fixtures/seeds.txt{}", changes(catalogue, &start)));
    };
    if rest.is_empty() {
        return Some("reports nothing but the catalogue".into());
    }
    (report != native).then(|| format!("differs from x86-64{}", changes(native, report)))
}

fn changes(expected: &str, found: &str) -> String {
    let [expected, found] = [expected, found].map(|text| Vec::from_iter(text.lines()));
    let lines = (0..expected.len().max(found.len())).filter(|&n| expected.get(n) != found.get(n));
    let show = |n: usize| {
        let [expected, found] = [&expected, &found].map(|it| *it.get(n).unwrap_or(&"nothing"));
        format!("\n  line {}: expected {expected}\n  line {0}:    found {found}", n + 1)
    };
    lines.take(MOST_SHOWN).map(show).collect()
}

#[cfg(test)]
mod tests {
    use super::fault;

    const CATALOGUE: &str = "seed 0\nvoxels 1\n";
    const NATIVE: &str = "seed 0\nvoxels 1\nlight 2\ngame 3\n";

    #[test]
    fn only_an_equal_report_passes() {
        assert_eq!(fault(NATIVE, CATALOGUE, NATIVE), None);
        for (report, words) in [
            ("seed 0\nvoxels 1\nlight 9\ngame 3\n", "line 3:    found light 9"),
            ("seed 0\nvoxels 1\nlight 2\n", "line 4:    found nothing"),
            ("seed 0\nvoxels 1\nlight 2\ngame 3\nmore\n", "line 5: expected nothing"),
            ("", "fixtures/seeds.txt"),
        ] {
            let fault = fault(report, CATALOGUE, NATIVE).unwrap();
            assert!(fault.contains(words), "{fault}");
        }
    }

    #[test]
    fn to_agree_with_a_wrong_native_run_is_not_enough() {
        let stale = "seed 0\nvoxels 9\nlight 2\n";
        assert!(fault(stale, CATALOGUE, stale).unwrap().contains("line 2: expected voxels 1"));
        assert!(fault(CATALOGUE, CATALOGUE, CATALOGUE).unwrap().contains("nothing but"));
    }
}
