use super::*;
use crate::assembler::{Source, read_tape};
use crate::library::{self, InMemory};

fn texts(files: &[(&str, &str)]) -> BTreeMap<String, String> {
    let owned = |&(path, text): &(&str, &str)| (path.into(), text.into());
    files.iter().map(owned).collect()
}

fn own(text: &str) -> Draft {
    Draft {
        name: "mine.asm".into(),
        files: texts(&[("mine.asm", text)]),
    }
}

fn checked(draft: &Draft) -> CheckedDraft {
    check(draft.clone()).unwrap()
}

fn try_setting(draft: &Draft, name: &str, value: &str) -> Result<Rewritten> {
    set(SettingChange {
        draft: draft.clone(),
        name: name.into(),
        value: value.into(),
    })
}

fn change(draft: &mut Draft, name: &str, value: &str) {
    let changed = try_setting(draft, name, value).unwrap();
    draft.files.insert(changed.file, changed.text);
}

fn field<'a>(checked: &'a CheckedDraft, name: &str) -> &'a FormField {
    let mut settings = checked.settings.iter();
    settings.find(|field| field.name == name).unwrap()
}

fn refusal<T>(outcome: Result<T>) -> String {
    outcome.err().unwrap().to_string()
}

#[test]
fn every_built_in_program_opens_and_downloads_as_itself() {
    for entry in library::catalog() {
        let draft = Draft::stock(&entry.name);
        let program = entry.assemble(&[]).unwrap();
        let checked = checked(&draft);
        assert_eq!(checked.problems, [], "{}", entry.name);
        assert!(checked.is_only_settings, "{}", entry.name);
        assert!(checked.files.len() >= program.sources().len());

        let alone = Source::new("alone.asm", source(draft.clone()).unwrap());
        let alone = library::assemble(alone, &[], &InMemory::new()).unwrap();
        assert_eq!(alone.words(), program.words());
        assert_eq!(alone.declarations(), program.declarations());
        let punched = read_tape(&tape(draft).unwrap(), Address::COUNT).unwrap();
        assert_eq!(punched, program.words());
    }
}

#[test]
fn declarations_that_gave_way_become_comments_in_a_download() {
    let inner = ".macro heading name\n.column name, integer\n.endm\n\
                 .input \"Old.\"\ngo: .sample 1\nheading \"Old\"\nT go\n";
    let main = ".include \"inner.asm\"\n.input none\nheading \"New\"\n";
    let draft = Draft {
        name: "main.asm".into(),
        files: texts(&[("main.asm", main), ("inner.asm", inner)]),
    };
    let joined = source(draft).unwrap();
    let comments = "; overridden: .input \"Old.\"\ngo: ; overridden: .sample 1\n\
                    ; overridden: heading \"Old\"\n";
    assert!(joined.contains(comments), "{joined}");
    assert_eq!(joined.matches("overridden").count(), 3);
}

#[test]
fn a_setting_is_written_into_the_source_and_can_be_put_back() {
    let mut draft = Draft::stock("entry");
    change(&mut draft, "knight", " 250 ");
    change(&mut draft, "ORDERING", "1");
    let checked = checked(&draft);
    assert_eq!(checked.changes, ["ORDERING=1", "KNIGHT=250"]);
    assert!(checked.is_only_settings);
    let knight = field(&checked, "KNIGHT");
    assert_eq!(knight.value.as_deref(), Some("250"));
    assert!(!knight.is_switch);

    change(&mut draft, "KNIGHT", knight.was.as_ref().unwrap());
    change(&mut draft, "ORDERING", "0");
    let entry = library::named("entry").unwrap();
    assert_eq!(draft.files[&entry.file], entry.source().text());
}

#[test]
fn a_setting_may_name_a_constant_of_the_program_and_no_other_word() {
    let draft = Draft::stock("chess");
    assert!(try_setting(&draft, "KNIGHT", "2 * pawn").is_ok());
    for value in ["abc", "2 * abc"] {
        let refusal = try_setting(&draft, "KNIGHT", value).unwrap_err();
        let expected = "`abc` is neither a number nor a name in the program";
        assert_eq!(refusal.to_string(), format!("KNIGHT={value}: {expected}"));
    }
}

#[test]
fn the_switches_are_the_settings_that_are_only_on_or_off() {
    let switches = |name| -> Vec<_> {
        let settings = checked(&Draft::stock(name)).settings.into_iter();
        let switches = settings.filter(|field| field.is_switch);
        switches.map(|field| field.name).collect()
    };
    assert_eq!(
        switches("chess"),
        [
            "SKIP_BLACK_KING",
            "FEAR_FALSE_MATE",
            "TIES_BY_MAN",
            "COUNT_ILLEGAL",
            "FEAR_CHECKS"
        ]
    );
    assert_eq!(switches("entry").len(), 12, "{:?}", switches("entry"));
}

#[test]
fn the_form_outlasts_a_value_that_the_program_refuses() {
    let mut draft = Draft::stock("chess");
    change(&mut draft, "MOBILITY", "0.5");
    let refused = checked(&draft);
    let problem = &refused.problems[0];
    assert!(problem.message.contains("MOBILITY must be"));
    assert_eq!(problem.location.as_ref().unwrap().file, "chess/weights.asm");
    assert_eq!(field(&refused, "MOBILITY").written, "0.5");
    assert_eq!(refused.plays, Some("losalamos"));
    assert!(refused.assembled.is_none());

    change(&mut draft, "MOBILITY", "PAWN / 8");
    let mended = checked(&draft);
    assert_eq!(field(&mended, "MOBILITY").value.as_deref(), Some("2"));
    // `-D` could not say that.
    assert!(!mended.is_only_settings);
}

#[test]
fn a_value_cannot_be_more_than_an_expression() {
    let chess = Draft::stock("chess");
    for value in ["", "1 +", "1 ; why", "1\nStop", "\"a\"", "1 2"] {
        let refusal = refusal(try_setting(&chess, "PAWN", value));
        assert!(refusal.starts_with("PAWN="), "{value:?}");
    }
    assert_eq!(
        refusal(try_setting(&chess, "BISHOP", "1")),
        "the program has no setting `BISHOP`"
    );
}

#[test]
fn the_setting_that_is_changed_is_the_one_that_takes_effect() {
    let mut draft = own(".if 0\n.default N = 1\n.else\n.DEFAULT n=2;two\n.endif\nStop\n.word N");
    change(&mut draft, "N", "30");
    let expected = ".if 0\n.default N = 1\n.else\n.DEFAULT n=30 ;two\n.endif\nStop\n.word N";
    assert_eq!(draft.files["mine.asm"], expected);

    let mut draft = own("; Mine\n.include “chess/main.asm”\n");
    let is_locked = |file: &DraftFile| file.path == "built-in:chess/ply1.asm" && !file.is_editable;
    assert!(checked(&draft).files.iter().any(is_locked));
    change(&mut draft, "ROOK", "90");
    change(&mut draft, "ROOK", "91");
    let expected = "; Mine\n        .default ROOK = 91\n.include “chess/main.asm”\n";
    assert_eq!(draft.files["mine.asm"], expected);
}

#[test]
fn any_other_edit_is_more_than_settings() {
    let entry = library::named("sum").unwrap();
    let mut draft = Draft::stock("sum");
    let edited = format!("; Mine\n{}", entry.source().text());
    draft.files.insert(entry.file.clone(), edited);
    assert!(!checked(&draft).is_only_settings);
}

#[test]
fn files_are_listed_though_they_are_missing_or_unused_or_circular() {
    let main = ".include \"new.asm\"\n.include \"main.asm\"\n";
    let draft = Draft {
        name: "a/main.asm".into(),
        files: texts(&[("a/main.asm", main), ("old.asm", "Stop")]),
    };
    let files = checked(&draft).files;
    let listed: Vec<_> = files
        .iter()
        .map(|file| (file.path.as_str(), file.is_included))
        .collect();
    assert_eq!(
        listed,
        [
            ("a/main.asm", true),
            ("a/new.asm", true),
            ("old.asm", false)
        ]
    );
    assert_eq!(source(draft).unwrap(), main);
}

/// So many files, each of which includes the next so many times.
fn chain(count: usize, times: usize) -> Draft {
    let file = |number: usize| {
        let include = format!(".include \"{}.asm\"\n", number + 1);
        (format!("{number}.asm"), include.repeat(times))
    };
    Draft {
        name: "0.asm".into(),
        files: (0..count).map(file).collect(),
    }
}

#[test]
fn too_much_source_is_refused() {
    assert!(check(chain(300, 1)).is_ok());
    assert!(refusal(check(chain(301, 1))).contains("300 files"));
    assert!(refusal(source(chain(60, 2))).contains("over 1 MiB"));
    assert!(refusal(check(own(&";\n".repeat(600_000)))).contains("1 MiB of source"));
}

#[test]
fn the_main_file_is_found_among_those_opened() {
    let files = texts(&[("a.asm", "Stop"), ("chess", "go: .INCLUDE \"A.asm\"")]);
    let draft = import(files).unwrap();
    assert_eq!(draft.name, "chess.asm");
    assert_eq!(checked(&draft).assembled.unwrap().instructions, 1);
    assert_eq!(source(draft).unwrap(), "\ngo: ; ======== a.asm\n\nStop\n");

    let punched = tape(Draft::stock("sum")).unwrap();
    let draft = import(texts(&[("sum.tape", &punched)])).unwrap();
    assert_eq!(draft.name, "sum.asm");
    assert_eq!(tape(draft).unwrap(), punched);

    for (files, expected) in [
        (
            &[("a.asm", "Stop"), ("b.asm", "Stop")][..],
            "2 programs (a.asm, b.asm)",
        ),
        (&[("a.tape", "Stop")], "a.tape: "),
        (&[("a.png", "\0\u{1}")], "not a file of text"),
    ] {
        let refusal = refusal(import(texts(files)));
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn an_order_is_coloured_and_explained() {
    let lines = highlight(vec!["T T".into(), String::new()]).unwrap();
    let token = |class, text: &str, effect| SourceToken {
        class,
        text: text.into(),
        effect,
    };
    let jump = vec![
        token(TokenClass::Order, "T", Some(Order::JumpLeft.effect())),
        token(TokenClass::Space, " ", None),
        token(TokenClass::Name, "T", None),
    ];
    assert_eq!(lines, [jump, Vec::new()]);
}

#[test]
fn a_download_opens_as_the_edit_that_it_was() {
    let mut draft = Draft::stock("entry");
    change(&mut draft, "KNIGHT", "250");
    let download = source(draft).unwrap().replace("A TOURNAMENT", "ADA'S");
    let opened = import(texts(&[("Ada.asm", &download)])).unwrap();
    assert_eq!(opened.name, "entry");
    assert_eq!(checked(&opened).changes, ["KNIGHT=250"]);

    for entry in library::catalog() {
        let download = source(Draft::stock(&entry.name)).unwrap();
        let opened = import(texts(&[("mine.asm", &download)])).unwrap();
        assert_eq!(opened.name, entry.name);
    }
}

#[test]
fn a_copy_of_a_built_in_include_is_read_in_its_place_and_downloaded() {
    let mut draft = Draft::stock("entry");
    let before = tape(draft.clone()).unwrap();
    let copies = copy(CopyWanted {
        draft: draft.clone(),
        path: "built-in:chess-strong/print.asm".into(),
    })
    .unwrap();
    draft.files.extend(copies.files);
    assert_eq!(tape(draft.clone()).unwrap(), before);

    *draft.files.get_mut(&copies.path).unwrap() += "\n.word 1956\n";
    let after = tape(draft.clone()).unwrap();
    assert_ne!(after, before);
    assert_eq!(tape(own(&source(draft).unwrap())).unwrap(), after);
}

#[test]
fn a_link_carries_a_whole_program_and_a_damaged_one_is_refused() {
    let mut draft = Draft::stock("entry");
    change(&mut draft, "KNIGHT", "250");
    let name = draft.pack("Ada").unwrap();
    assert!(
        name.starts_with("link:1:Ada:") && name.len() < 2_500,
        "{name}"
    );
    assert_eq!(Draft::unpack(&name).unwrap().files, draft.files);

    for end in (IN_A_LINK.len()..name.len()).step_by(7) {
        assert!(
            refusal(Draft::unpack(&name[..end])).contains("cut short"),
            "{end}"
        );
    }
    assert!(refusal(Draft::unpack("link:2:Ada:x")).contains("later version"));
}

#[test]
fn a_link_of_version_1_opens() {
    let draft =
        Draft::unpack("link:1:Ada:eJyrVspLzE1VslLKzcxL1UsszlXSUUrLzEktVrKqRohZKQWX5Bco1dYCAHK-D6k")
            .unwrap();
    assert_eq!(draft.files, own("Stop").files);
}

#[test]
fn a_link_that_unpacks_to_too_much_is_refused() {
    let huge = Draft {
        name: " ".repeat(4 * BYTE_LIMIT),
        files: BTreeMap::new(),
    };
    assert!(refusal(Draft::unpack(&huge.pack("").unwrap())).contains("over 1 MiB"));
}

#[test]
fn help_is_for_the_cause_and_for_the_page() {
    let help = |text: &str| checked(&own(text)).problems.remove(0).help.unwrap();
    for lost in ["?", "\u{1A}", "\u{FFFD}", "â†’"] {
        let help = help(&format!("m{lost}Ah- =1\nStop"));
        assert_eq!(help, "save the file as UTF-8, or write `->` for the arrow");
    }
    assert!(help("frobnicate").starts_with("“The orders”, in the workshop"));
}
