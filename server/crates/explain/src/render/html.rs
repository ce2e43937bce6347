//! One page that needs nothing else: the stepper, the document, and the pictures that `dot` drew.

use super::{Format, Layout};
use crate::Explanation;
use crate::document::Hypothesis;

pub(super) const FORMAT: Format =
    Format { name: "html", extension: "html", description: "a web page with a stepper", render };

const STEPPER: &str = include_str!("../../stepper/stepper.js");
const STYLE: &str = include_str!("../../stepper/stepper.css");

fn render(explanation: &Explanation, layout: Layout) -> String {
    let document = explanation.document();
    // A hypothesis that Graphviz does not draw is shown as a table.
    let picture =
        |hypothesis: &Option<Hypothesis>| layout(&hypothesis.as_ref()?.diagram.as_ref()?.to_dot());
    let pictures: Vec<_> = document.hypotheses.iter().map(picture).collect();
    let data = serde_json::to_string(&(&document, pictures)).expect("every key is a string");
    // In a script, only `<` can start something that HTML reads.
    let data = data.replace('<', r"\u003c");
    let title = document.title.render(str::to_owned, str::to_owned);
    let title = html_escape::encode_text(&title);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<noscript>The stepper needs JavaScript. <code>nerode explain --format markdown</code> gives the same run as text.</noscript>
<script type="application/json" id="run">{data}</script>
<script type="module">
{STEPPER}
const [run, pictures] = JSON.parse(document.getElementById("run").textContent);
new Stepper(document.body, async (machine) => pictures[machine]).load(run);
</script>
</body>
</html>
"#
    )
}
