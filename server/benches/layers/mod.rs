//! A workspace of tiny files in layers of imports.

use std::fs;
use std::path::Path;

const LAYERS: usize = 20;

/// Writes `0.nerode` and on. Each file imports `Base` and three files of the layer below, so the
/// last file reaches most of the others. Gives the text of that one.
pub fn write(folder: &Path, files: usize) -> String {
    let (width, mut rng) = (files / LAYERS, nerode_testkit::Rng::with_seed(1));
    fs::create_dir_all(folder).expect("the folder can be made");
    let save = |name: &str, text: &str| {
        fs::write(folder.join(format!("{name}.nerode")), text).expect("the folder can be written");
    };
    save("base", "let Base = [0-9]+\n");
    let mut text = String::new();
    for number in 0..files {
        text = String::from("import Base from \"base.nerode\"\n");
        let mut below = String::from("\"x\"");
        if let Some(layer) = (number / width).checked_sub(1) {
            for name in ["A", "B", "C"] {
                let other = layer * width + rng.usize(..width);
                text += &format!("import Part{other} as {name} from \"{other}.nerode\"\n");
            }
            below = "A & B & C".into();
        }
        text += &format!("let Part{number} = ({below}) & /x|y{number}/\n");
        text += &format!("assert Base Part{number} accepts \"1x\"\n");
        save(&number.to_string(), &text);
    }
    text
}
