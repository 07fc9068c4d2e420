//! Every curve beside the peers, as SVG.
//!
//! The chart brings its own background: an image cannot know whether its page is light or dark.

use super::Recording;
use crate::inputs::COUNT;

const WIDTH: f64 = 880.0;
const MARGIN: f64 = 20.0;
/// Where the names end and the first column of bars begins.
const LEFT: f64 = 190.0;
const COLUMN: f64 = 170.0;
/// The longest bar, which leaves room in its column for its figure.
const LONGEST: f64 = 130.0;
const BAR: f64 = 11.0;

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";
/// Ours and the peers', for each CPU.
const COLOURS: [[&str; 2]; 3] =
    [["#f0a03c", "#f6cf9c"], ["#0b5cad", "#93b8de"], ["#2da44e", "#9bd5ac"]];
const COLUMNS: [(&str, &str); 4] = [
    ("agree", "Key agreement"),
    ("sign", "Signing"),
    ("verify", "Verification"),
    ("verify-prepared", "Under a prepared key"),
];
/// A row's name, and its subjects for agreement and for signatures.
const PEERS: [(&str, [&str; 2]); 3] = [
    ("graviola X/Ed25519", ["graviola-x25519", "graviola-ed25519"]),
    ("dalek X/Ed25519", ["dalek-x25519", "dalek-ed25519"]),
    ("crrl GLS254 (host build)", ["crrl-gls254", "crrl-gls254"]),
];

struct Row<'a> {
    name: &'a str,
    /// A colour, and a ratio for each column.
    bars: Vec<(&'static str, [Option<f64>; 4])>,
}

fn our_rows<'a>(recordings: &'a [Recording], prefix: &str) -> Vec<Row<'a>> {
    let row = |name| {
        let bar = |(Recording { backend, ratios, .. }, [colour, _]): (&Recording, [_; 2])| {
            let ratio = |(operation, _): (&str, _)| {
                ratios.ours(name, &format!("{prefix}{operation}"), *backend)
            };
            (colour, COLUMNS.map(ratio))
        };
        Row { name, bars: recordings.iter().zip(COLOURS).map(bar).collect() }
    };
    let names = recordings.iter().take(1).flat_map(|first| first.ratios.subjects("qdsa"));
    // The bare X25519 function would only repeat a bar of curve25519.
    names.filter(|&name| name != "x25519").map(row).collect()
}

fn peer_rows(recordings: &[Recording]) -> [Row<'static>; 3] {
    PEERS.map(|(name, subjects)| {
        let bar = |(Recording { ratios, .. }, [_, colour]): (&Recording, [_; 2])| {
            let ratio =
                |(operation, _)| subjects.iter().find_map(|peer| ratios.peer(peer, operation));
            (colour, COLUMNS.map(ratio))
        };
        Row { name, bars: recordings.iter().zip(COLOURS).map(bar).collect() }
    })
}

#[derive(Default)]
struct Canvas {
    body: String,
    /// The top of what is drawn next.
    y: f64,
    /// Each column's pixels for a ratio of one.
    scales: [f64; 4],
}

impl Canvas {
    fn text(&mut self, x: f64, y: f64, style: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        self.body += &format!("<text x='{x:.1}' y='{y:.1}' {style}>{text}</text>\n");
    }

    fn rectangle(&mut self, [x, y, width, height]: [f64; 4], colour: &str) {
        let size = format!("width='{width:.1}' height='{height:.1}'");
        self.body += &format!("<rect x='{x:.1}' y='{y:.1}' {size} fill='{colour}'/>\n");
    }

    fn title(&mut self, recordings: &[Recording]) {
        let title = "Time per operation: shorter is faster";
        self.text(MARGIN, 34.0, "font-size='18' font-weight='600'", title);
        let unit = "1.00 is one X25519 key agreement in graviola, on the same CPU. Pale bars are other libraries.";
        self.text(MARGIN, 55.0, &format!("fill='{FAINT_INK}'"), unit);
        self.y = 66.0;
        for (Recording { cpu, backend, .. }, [colour, _]) in recordings.iter().zip(COLOURS) {
            self.rectangle([MARGIN, self.y, 16.0, BAR], colour);
            self.text(MARGIN + 21.0, self.y + 10.0, "", &format!("{backend} on {cpu}"));
            self.y += 18.0;
        }
        self.y += 4.0;
    }

    fn section(&mut self, name: &str, rows: &[Row]) {
        self.rectangle([MARGIN, self.y, WIDTH - 2.0 * MARGIN, 1.0], "#d1d9e0");
        self.y += 22.0;
        self.text(LEFT - 10.0, self.y, "font-weight='600' text-anchor='end'", name);
        for (column, (_, title)) in COLUMNS.iter().enumerate() {
            let x = LEFT + COLUMN * column as f64;
            self.text(x, self.y, "font-weight='600'", title);
        }
        self.y += 12.0;
        rows.iter().for_each(|row| self.row(row));
        self.y += 6.0;
    }

    fn row(&mut self, row: &Row) {
        let middle = self.y + (BAR + 1.0) * row.bars.len() as f64 / 2.0;
        self.text(LEFT - 10.0, middle + 4.0, "text-anchor='end'", row.name);
        for (colour, ratios) in &row.bars {
            for (column, ratio) in ratios.iter().enumerate() {
                let Some(ratio) = ratio else { continue };
                let (x, length) = (LEFT + COLUMN * column as f64, ratio * self.scales[column]);
                self.rectangle([x, self.y, length, BAR], colour);
                self.text(x + length + 4.0, self.y + 9.5, "font-size='11'", &format!("{ratio:.2}"));
            }
            self.y += BAR + 1.0;
        }
        self.y += 8.0;
    }
}

/// The chart of each CPU's best back end.
pub fn chart(recordings: &[Recording]) -> String {
    let mut singles = our_rows(recordings, "");
    singles.extend(peer_rows(recordings));
    let batches = our_rows(recordings, "batch-");
    let scales = std::array::from_fn(|column| {
        let bars = singles.iter().chain(&batches).flat_map(|row| &row.bars);
        LONGEST / bars.filter_map(|(_, ratios)| ratios[column]).fold(0.0, f64::max)
    });

    let mut canvas = Canvas { scales, ..Canvas::default() };
    canvas.title(recordings);
    canvas.section("One at a time", &singles);
    canvas.section(&format!("Batches of {COUNT}, per item"), &batches);
    let note = "One thread. Each column has its own scale. A missing bar was not measured.";
    canvas.text(LEFT, canvas.y + 6.0, &format!("font-size='11' fill='{FAINT_INK}'"), note);

    let (body, height) = (canvas.body, canvas.y + MARGIN);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' role='img' fill='{INK}' font-size='13' \
         font-family='Helvetica, Arial, sans-serif'>\n\
         <title>Time of key agreement, signing and verification on each curve</title>\n\
         <rect width='100%' height='100%' rx='8' fill='#ffffff'/>\n{body}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_of_a_column_share_a_scale_and_text_is_escaped() {
        let ratios = "qdsa/c/agree/avx2 0.5\nqdsa/c/batch-agree/avx2 0.25\n\
                      peers/graviola-x25519/agree 1";
        let (backend, ratios) = (kummer_field::Backend::Avx2, ratios.parse().unwrap());
        let svg = chart(&[Recording { cpu: "R&D <1>".into(), backend, ratios }]);
        for part in [1.0, 0.5, 0.25] {
            assert!(svg.contains(&format!("width='{:.1}'", part * LONGEST)), "{svg}");
        }
        assert!(svg.contains("R&amp;D &lt;1>") && !svg.contains("NaN"), "{svg}");
    }
}
