use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;

/// The least that says it plays a game.
const WHOLE: &str = "Stop\nboard: .word 0\n";
const PART: &str = "N = 1\n";

fn including(name: &str) -> String {
    format!(".include \"{name}\"\n{WHOLE}")
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn sort_bytes(files: &[(&str, &[u8])]) -> anyhow::Result<Sorted> {
    pile_of(files)?.sort(Path::new(""))
}

fn pile_of(files: &[(&str, &[u8])]) -> anyhow::Result<Pile> {
    let mut pile = Pile::default();
    for (path, bytes) in files {
        match path.strip_suffix('/') {
            Some(folder) => pile.add_folder(Path::new(folder))?,
            None => pile.add(Path::new(path), bytes.len() as u64, || Ok(bytes.to_vec()))?,
        }
    }
    Ok(pile)
}

/// Each entry's name, with how many files it has; and each that is left out, with the reason.
fn shown(sorted: Sorted) -> Vec<String> {
    let show = |each: Result<HandIn, LeftOut>| match each {
        Ok(hand_in) => {
            reach::assemble(&hand_in.main, &hand_in.files).unwrap();
            format!("{} +{}", hand_in.names.short, hand_in.files.len() - 1)
        }
        Err(left_out) => left_out.to_string(),
    };
    sorted.into_iter().map(show).collect()
}

/// The same files must give the same names, whether they are loose, in a folder or in a zip.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[&str]) {
    let loose: Vec<_> = files
        .iter()
        .map(|(path, text)| (*path, text.as_bytes()))
        .collect();
    assert_eq!(shown(sort_bytes(&loose).unwrap()), expected);

    let paths: Vec<_> = files
        .iter()
        .map(|(path, _)| format!("Week 3/{path}"))
        .collect();
    let mut wrapped: Vec<_> = paths
        .iter()
        .zip(&loose)
        .map(|(path, file)| (&**path, file.1))
        .collect();
    wrapped.extend([
        ("__MACOSX/Week 3/._a.asm", &b"\0"[..]),
        (".DS_Store", b"\0"),
    ]);
    let zipped = shown(sort_bytes(&[("class.zip", &zip(&wrapped))]).unwrap());
    let unwrapped = zipped
        .iter()
        .map(|line| line.replace("class.zip/Week 3/", ""));
    assert_eq!(unwrapped.collect::<Vec<_>>(), expected);
}

#[test]
fn moodle_gives_each_student_a_folder_or_a_prefix() {
    check(
        &[
            ("Ann Lee_41_assignsubmission_file/entry (1).asm", WHOLE),
            ("Ann Lee_41_assignsubmission_file/essay.pdf", "\0"),
            (
                "Bo_42_assignsubmission_file_/Mine.ASM.txt",
                &including("Part.asm"),
            ),
            ("Bo_42_assignsubmission_file_/part.asm.txt", PART),
            ("Cy_43_assignsubmission_file_entry.asm", WHOLE),
            ("Di_44_assignsubmission_onlinetext/onlinetext.html", "<p>"),
        ],
        &[
            "Ann Lee +0",
            "Bo +1",
            "Cy +0",
            "Di_44_assignsubmission_onlinetext/onlinetext.html is left out: it is not a program; an entry is a .asm or .tape file",
        ],
    );
}

#[test]
fn a_name_is_given_once_and_namesakes_that_only_look_alike_are_numbered() {
    check(
        &[
            ("Ola Berg - Ola Berg.asm", WHOLE),
            ("Zoe\u{308}_8_assignsubmission_file/entry.asm", WHOLE),
            ("Zo\u{eb}_9_assignsubmission_file/entry.asm", WHOLE),
        ],
        &["Ola Berg +0", "Zoe\u{308} (8) +0", "Zo\u{eb} (9) +0"],
    );
}

#[test]
fn a_small_download_is_a_class_even_with_a_main_file_in_it() {
    let sorted_in_zip = |files: &[(&str, &str)]| {
        let files = Vec::from_iter(files.iter().map(|(path, text)| (*path, text.as_bytes())));
        sort_bytes(&[("chess.zip", &zip(&files))]).unwrap()
    };
    let with_main = sorted_in_zip(&[("ann.asm", WHOLE), ("bo.asm", WHOLE), ("main.asm", WHOLE)]);
    assert_eq!(shown(with_main), ["ann +0", "bo +0", "chess +0"]);

    let with_parts = sorted_in_zip(&[
        ("Ann Lee - bits.asm", PART),
        ("Ann Lee - entry.asm", &including("bits.asm")),
        ("Cy Dunn - entry.asm", &including("bits.asm")),
    ]);
    let hand_ins = with_parts.iter().flatten();
    let sizes = hand_ins.map(|each| (&*each.names.short, each.files.len()));
    assert_eq!(Vec::from_iter(sizes), [("Ann Lee", 2), ("Cy Dunn", 1)]);
}

#[test]
fn an_entry_that_does_not_assemble_is_still_not_anothers_to_include() {
    let files = [
        (
            "amy.asm",
            "QUEEN = MINE\n.include \"chess-strong/main.asm\"",
        ),
        ("zed.asm", "MINE = 500\n.include \"amy.asm\""),
    ];
    let sorted = sort_bytes(&files.map(|(path, text)| (path, text.as_bytes()))).unwrap();
    assert_eq!(sorted[0].as_ref().unwrap().names.short, "amy");
    let refusal = sorted[1].as_ref().unwrap_err().to_string();
    assert!(refusal.contains("it belongs to another entry"), "{refusal}");
}

#[test]
fn a_broken_copy_of_a_built_in_file_makes_no_entry_free_to_include() {
    let files = [
        ("ann.asm", ".include \"chess-strong/main.asm\""),
        ("chess-strong/main.asm", "oops"),
        ("zed.asm", ".include \"ann.asm\""),
    ];
    let sorted = sort_bytes(&files.map(|(path, text)| (path, text.as_bytes()))).unwrap();
    assert_eq!(sorted[0].as_ref().unwrap().names.short, "ann");
    let refusal = sorted[2].as_ref().unwrap_err().to_string();
    assert!(refusal.contains("it belongs to another entry"), "{refusal}");
}

#[test]
fn canvas_and_classroom_put_the_name_on_each_file() {
    check(
        &[
            ("Ann B. Lee - entry.asm", WHOLE),
            ("bob_LATE_7_101_entry-1.asm", &including("part.asm")),
            ("bob_LATE_7_102_part-1.asm", PART),
            ("cy_8_103_my_entry.asm", &including("part.asm")),
            ("cy_8_104_part.asm", PART),
            ("entry - Di (1).asm.txt", WHOLE),
        ],
        &["Ann B. Lee +0", "bob +1", "cy +1", "Di +0"],
    );
}

#[test]
fn the_student_is_the_half_of_a_name_that_looks_like_one() {
    check(
        &[
            ("Killer Knight - Cy Wu.asm", WHOLE),
            ("mybot - Bo Kim.asm", WHOLE),
        ],
        &["Killer Knight - Cy Wu +0", "Bo Kim +0"],
    );
}

#[test]
fn a_file_that_was_handed_in_again_plays_once() {
    check(
        &[
            ("ann/entry (1).asm", WHOLE),
            ("ann/entry.asm", WHOLE),
            ("bob_7_101_entry.asm", WHOLE),
            ("bob_7_102_entry-1.asm", WHOLE),
        ],
        &[
            "ann +0",
            "ann/entry.asm is left out: entry (1).asm is a later copy of it",
            "bob_7_101_entry.asm is left out: bob_7_102_entry-1.asm is a later copy of it",
            "bob +0",
        ],
    );
}

#[test]
fn two_students_with_one_name_both_play() {
    check(
        &[
            ("Ann Lee - entry(1).asm", WHOLE),
            ("Ann Lee - entry.asm", WHOLE),
            ("Bo_41_assignsubmission_file/entry.asm", WHOLE),
            ("Bo_42_assignsubmission_file/entry.asm", WHOLE),
            ("cy_7_101_entry.asm", WHOLE),
            ("cy_8_102_entry.asm", WHOLE),
        ],
        &[
            "Ann Lee/entry(1) +0",
            "Ann Lee/entry +0",
            "Bo (41) +0",
            "Bo (42) +0",
            "cy (7) +0",
            "cy (8) +0",
        ],
    );
}

#[test]
fn a_program_in_the_wrong_form_plays_or_is_told_what_to_do() {
    check(
        &[
            ("ann/entry", WHOLE),
            ("bo/entry.asm.rtf", "{\\rtf1\\ansi Stop}"),
            ("cy_7_text.html", "<p>#workshop?program=link:1:Cy:abc</p>"),
        ],
        &[
            "ann +0",
            "bo/entry.asm.rtf is left out: it was saved as rich text, and a program must be plain text",
            "cy_7_text.html is left out: it holds a link to a program; paste that link into the page's tournament",
        ],
    );
}

#[test]
fn canvas_may_hide_the_names() {
    check(
        &[
            ("LATE_anon_Xy3kP_101_entry.asm", &including("part.asm")),
            ("LATE_anon_Xy3kP_102_part.asm", PART),
            ("anon_b7QaZ_103_entry.asm", WHOLE),
        ],
        &["anon_Xy3kP +1", "anon_b7QaZ +0"],
    );
}

#[test]
fn an_empty_folder_is_left_out_by_name() {
    check(
        &[
            ("Cy_3_assignsubmission_file/", ""),
            ("ann/", ""),
            ("ann/entry.asm", WHOLE),
            ("ann/spare/", ""),
            ("bo/", ""),
            ("bo/work/", ""),
        ],
        &[
            "Cy_3_assignsubmission_file is left out: the folder is empty",
            "ann +0",
            "bo/work is left out: the folder is empty",
        ],
    );
    let littered = zip(&[("a.asm", WHOLE.as_bytes()), ("di/.DS_Store", b"\0")]);
    assert_eq!(
        shown(sort_bytes(&[("x.zip", &littered)]).unwrap()),
        ["a +0", "x.zip/di is left out: the folder is empty"]
    );
}

#[test]
fn a_folder_that_comes_alone_is_a_students_if_it_holds_one_program() {
    check(&[("dave/mine.asm", WHOLE)], &["dave +0"]);
    check(
        &[
            ("dave/mine.asm", &including("part.asm")),
            ("dave/part.asm", PART),
        ],
        &["dave +1"],
    );
    check(&[("Late/bob.asm", WHOLE)], &["bob +0"]);
    check(&[("3b/mybot - Bo Kim.asm", WHOLE)], &["Bo Kim +0"]);
    check(
        &[
            ("3b/ann.asm", WHOLE),
            ("3b/bo.docx", "PK\x03\x04\x14\0\x06\x08"),
        ],
        &[
            "ann +0",
            "3b/bo.docx is left out: it is not plain text, as a program must be",
        ],
    );
    check(
        &[
            ("3b/ann.asm", WHOLE),
            ("3b/zed.asm", ".include \"ann.asm\""),
        ],
        &[
            "ann +0",
            "3b/zed.asm is left out: zed.asm:1: cannot include `ann.asm`: it belongs to another entry",
        ],
    );
}

#[test]
fn including_anothers_file_of_the_same_name_is_refused_as_that() {
    let cheat = including("ann_1_10_entry.asm");
    let sorted = sort_bytes(&[
        ("ann_1_10_entry.asm", WHOLE.as_bytes()),
        ("cy_2_11_entry.asm", cheat.as_bytes()),
    ]);
    let shown = shown(sorted.unwrap());
    assert_eq!(shown[0], "ann +0");
    assert!(shown[1].contains("cy_2_11_entry.asm:1"), "{shown:?}");
    assert!(shown[1].contains("belongs to another entry"), "{shown:?}");
}

#[test]
fn loose_files_and_plain_folders_are_named_as_they_are() {
    check(
        &[
            ("bob.asm.txt", WHOLE),
            ("cy (2).txt", WHOLE),
            ("dave/entry.asm", WHOLE),
            ("entry (1).asm", WHOLE),
            ("eve/one.asm", WHOLE),
            ("eve/two.asm", WHOLE),
            ("fay/main.asm", WHOLE),
            ("fay/old.asm", WHOLE),
            ("games.jsonl", "{}"),
            ("gil.docx", "PK\x03\x04\x14\0\x06\x08"),
        ],
        &[
            "bob +0",
            "cy +0",
            "dave +0",
            "entry (1) +0",
            "eve/one +0",
            "eve/two +0",
            "fay +0",
            "fay/old.asm is left out: main.asm is entered, and does not include it",
            "gil.docx is left out: it is not plain text, as a program must be",
        ],
    );
}

#[test]
fn a_document_is_named_if_the_program_beside_it_does_not_assemble() {
    let sorted = sort_bytes(&[
        ("ann_1_10_entry.asm", WHOLE.as_bytes()),
        ("ann_1_11_essay.docx", b"\0"),
        ("bo_2_12_entry.asm", b"Frob"),
        ("bo_2_13_final.docx", b"\0"),
    ]);
    let left_out = sorted.unwrap().into_iter().filter_map(Result::err);
    let names: Vec<_> = left_out.map(|each| each.name).collect();
    assert_eq!(names, ["bo_2_13_final.docx"]);
}

#[test]
fn no_entry_sees_the_files_of_another() {
    check(
        &[
            ("ann.asm", WHOLE),
            ("bo/mine.asm", WHOLE),
            ("common.asm", PART),
            ("fair.asm", &including("common.asm")),
            ("parts/inner.asm", WHOLE),
            ("thin.asm", ".include \"parts/inner.asm\""),
            ("yan.asm", ".include \"bo/mine.asm\""),
            ("zed.asm", ".include \"ann.asm\""),
        ],
        &[
            "ann +0",
            "bo +0",
            "common.asm is left out: it is no whole program, and an entry includes it",
            "fair +1",
            "thin +1",
            "yan.asm is left out: yan.asm:1: cannot include `bo/mine.asm`: it belongs to another entry",
            "zed.asm is left out: zed.asm:1: cannot include `ann.asm`: it belongs to another entry",
        ],
    );
}

#[test]
fn nothing_stands_in_for_a_built_in_file() {
    let entry = ".include \"chess-strong/main.asm\"";
    check(
        &[
            ("ann.asm", entry),
            ("bo/chess-strong/main.asm", WHOLE),
            ("bo/entry.asm", entry),
            ("chess-strong/main.asm", WHOLE),
            ("cy.asm", &including("./lib/linkage.asm")),
            ("lib/linkage.asm", "Stop"),
        ],
        &[
            "ann +0",
            "bo/chess-strong/main.asm is left out: no file may stand in for a built-in one, which is included instead",
            "bo +0",
            "chess-strong +0",
            "cy +0",
            "lib/linkage.asm is left out: it is no whole program",
        ],
    );
}

#[test]
fn an_exported_program_plays_with_its_own_copies() {
    let mut exported = crate::library::named("chess").unwrap().files();
    exported
        .get_mut("lib/linkage.asm")
        .unwrap()
        .push_str("; mine\n");
    let paths: Vec<_> = exported.keys().map(|path| format!("ann/{path}")).collect();
    let texts = exported.values().map(String::as_bytes);
    let mut files: Vec<_> = paths.iter().map(String::as_str).zip(texts).collect();
    files.push(("bo.asm", WHOLE.as_bytes()));
    let sorted = sort_bytes(&files).unwrap();
    let [Ok(ann), Ok(_)] = &sorted[..] else {
        panic!("{:?}", shown(sorted));
    };
    assert_eq!(ann.names.short, "ann");
    assert!(ann.files[Path::new("ann/lib/linkage.asm")].ends_with("; mine\n"));
}

#[test]
fn a_student_may_hand_in_a_zip() {
    let main = including("part.asm");
    let own = zip(&[
        ("x/entry.asm", main.as_bytes()),
        ("x/part.asm", PART.as_bytes()),
    ]);
    let class = zip(&[
        ("ann_1_2_work.zip", &own),
        ("bo.zip", b"not a zip"),
        ("..\\..\\cy.asm", WHOLE.as_bytes()),
    ]);
    let lines = shown(sort_bytes(&[("class.zip", &class)]).unwrap());
    assert_eq!([&lines[0], &lines[2]], ["ann +1", "cy +0"]);
    assert!(lines[1].starts_with("class.zip/bo.zip is left out: it cannot be read as a zip"));

    let alone = zip(&[("entry.asm", WHOLE.as_bytes())]);
    assert_eq!(
        shown(sort_bytes(&[("Di (1).zip", &alone)]).unwrap()),
        ["Di +0"]
    );
}

#[test]
fn a_class_that_is_picked_with_other_files_is_still_a_class() {
    let whole = WHOLE.as_bytes();
    let late = including("parts/part.asm");
    let pile = pile_of(&[
        ("3a.zip", &zip(&[("ann.asm", whole), ("bo.asm", whole)])),
        ("3b/cy/entry.asm", whole),
        ("3b/di/entry.asm", whole),
        ("eve.zip", &zip(&[("entry.asm", whole)])),
        ("late.asm", late.as_bytes()),
        ("parts/part.asm", PART.as_bytes()),
    ]);
    assert_eq!(
        shown(pile.unwrap().sort_picked().unwrap()),
        ["ann +0", "bo +0", "cy +0", "di +0", "eve +0", "late +1"]
    );
}

#[test]
fn a_student_is_known_by_her_name_and_number() {
    let paths = [
        "Bo_41_assignsubmission_file/entry.asm",
        "Bo_42_assignsubmission_file/entry.asm",
        "ann (1).asm",
        "cy_7_101_entry.asm",
        "entry.asm",
    ];
    let sorted = sort_bytes(&paths.map(|path| (path, WHOLE.as_bytes()))).unwrap();
    let students = sorted.iter().flatten().map(HandIn::student);
    let students: Vec<_> = students.map(Option::unwrap_or_default).collect();
    assert_eq!(students, ["Bo (41)", "Bo (42)", "ann", "cy (7)", ""]);
    let names = sorted.iter().flatten().filter_map(HandIn::student_name);
    assert_eq!(Vec::from_iter(names), ["Bo", "Bo", "ann", "cy"]);
}

#[test]
fn an_archive_past_a_limit_is_refused_before_it_is_unpacked() {
    let refusal = |archive: &[u8]| format!("{:#}", sort_bytes(&[("a.zip", archive)]).unwrap_err());

    let names: Vec<_> = (0..10_001).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &[][..])).collect();
    assert!(refusal(&zip(&many)).contains("more than 10,000 files"));

    // The directory of this one says that its file has a gibibyte.
    let mut boastful = zip(&[("a.asm", b"Stop")]);
    let directory = boastful
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    boastful[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(refusal(&boastful).contains("limit of 128 MiB"));

    let mut pile = Pile::default();
    pile.add(Path::new("a.zip"), 33 << 20, || unreachable!())
        .unwrap();
    assert!(shown(pile.sort(Path::new("")).unwrap())[0].contains("limit of 32 MiB"));

    let nested = (0..4).fold(WHOLE.into(), |inner: Vec<u8>, _| zip(&[("a.zip", &inner)]));
    assert!(shown(sort_bytes(&[("a.zip", &nested)]).unwrap())[0].contains("too many other zips"));
}

#[test]
fn a_second_copy_of_a_students_program_does_not_play_and_a_second_version_is_named_apart() {
    let changed = format!("{WHOLE}{PART}");
    check(
        &[
            ("ann/entry - Copy.asm", WHOLE),
            ("ann/entry.asm", WHOLE),
            ("bo/entry.asm", WHOLE),
            ("bo/entry.asm.txt", &changed),
            ("period 3/ann.asm", WHOLE),
            ("period 3/joanna.asm", WHOLE),
        ],
        &[
            "ann/entry - Copy.asm is left out: entry.asm is entered, and has the same text",
            "ann +0",
            "bo/entry.asm +0",
            "bo/entry.asm.txt +0",
            "period 3/ann +0",
            "period 3/joanna +0",
        ],
    );
}
