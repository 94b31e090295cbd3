//! The figures of sides of a match, as the rows of a table.

use tetris_coach::report::{ClearKind, Figures};
use tetris_play::words::{Message, Text, format, text};

pub struct FigureRow {
    pub title: Message,
    /// There is one for each column.
    pub values: Vec<Message>,
    /// Whether it is a part of the row above.
    pub is_detail: bool,
}

impl FigureRow {
    /// A value that is not known is shown as a dash.
    pub fn new(title: impl Into<Message>, values: impl IntoIterator<Item = Option<Message>>) -> FigureRow {
        let values = values.into_iter().map(|value| value.unwrap_or_else(|| "–".into())).collect();
        FigureRow { title: title.into(), values, is_detail: false }
    }
}

/// Writes an accuracy that is given in tenths of a percent.
pub fn percent(tenths: u32) -> Message {
    format::percent(format::decimal(tenths.into(), 1))
}

/// Returns the figures that can be compared between rounds of any length.
pub fn rates(columns: &[Figures]) -> Vec<FigureRow> {
    let row = |title: Text, rate: fn(&Figures) -> Option<u64>, decimals: u8| {
        let rounded = |hundredths| {
            format::decimal(format::ratio(hundredths, 10_u32.pow(2 - u32::from(decimals))), decimals)
        };
        FigureRow::new(title, columns.iter().map(|figures| rate(figures).map(rounded)))
    };
    vec![
        row(text::FIGURE_PACE, Figures::pace, 2),
        row(text::FIGURE_ATTACK_RATE, Figures::attack_a_minute, 1),
        row(text::REPORT_ATTACK_PER_PIECE, Figures::attack_a_piece, 2),
        row(text::REPORT_VS, Figures::vs, 1),
        row(text::REPORT_DIGGING, Figures::digging_efficiency, 2),
    ]
}

/// Returns the counts of rows. A kind of clear that nobody attacked with is left out.
pub fn counts(columns: &[Figures]) -> Vec<FigureRow> {
    let row = |title: Message, count: &dyn Fn(&Figures) -> u64| {
        FigureRow::new(
            title,
            columns.iter().map(|figures| (figures.ms > 0).then(|| format::count(count(figures)))),
        )
    };
    let is_used = |&kind: &ClearKind| columns.iter().any(|figures| figures.attack_by_kind[kind as usize] > 0);
    let by_kind = |kind: ClearKind| FigureRow {
        is_detail: true,
        ..row(text::ATTACK_BY_GROUP.get(kind.name()), &|figures| figures.attack_by_kind[kind as usize])
    };
    let mut rows = vec![row(text::FIGURE_ATTACK.into(), &Figures::attack)];
    rows.extend(ClearKind::ALL.into_iter().filter(is_used).map(by_kind));
    rows.extend([
        row(text::REPORT_SENT.into(), &|figures| figures.sent),
        row(text::REPORT_CANCELLED.into(), &Figures::cancelled),
        row(text::REPORT_TAKEN.into(), &|figures| figures.taken),
        row(text::FIGURE_DUG.into(), &|figures| figures.dug),
        row(text::REPORT_SPIKE.into(), &|figures| figures.largest_spike),
    ]);
    rows
}
