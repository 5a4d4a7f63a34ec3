//! The commands in the manual give the output that it shows.

use crate::Shell;

/// In a page, a command follows `$ `, and a line of `...` stands for output that is left out.
fn assert_real(page: &str, commands: usize) {
    let page = page.replace("\r\n", "\n");
    let examples: Vec<_> = page.split("\n$ ").skip(1).collect();
    assert_eq!(examples.len(), commands);
    for example in examples {
        let example = example.split("```").next().unwrap().replace("\\\n", "");
        let (line, shown) = example.split_once('\n').unwrap();
        let output = Shell::new().script(line).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
        if !shown.contains("...\n") {
            assert_eq!(printed, shown, "{line}");
        }
        shown.split("...\n").fold(&printed[..], |rest, part| {
            rest.split_once(part).unwrap_or_else(|| panic!("{line} prints\n{printed}")).1
        });
    }
}

#[test]
fn the_questions_have_their_real_answers() {
    assert_real(include_str!("../../docs/questions.md"), 12);
}

#[test]
fn the_page_about_the_command_shows_real_output() {
    assert_real(include_str!("../../docs/command.md"), 9);
}
