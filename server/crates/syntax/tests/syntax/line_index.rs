use nerode_syntax::{ColumnUnit, LineColumn, LineIndex, Span};

fn width(text: &str, unit: ColumnUnit) -> u32 {
    match unit {
        ColumnUnit::Bytes => text.len() as u32,
        ColumnUnit::Chars => text.chars().count() as u32,
        ColumnUnit::Utf16 => text.encode_utf16().count() as u32,
    }
}

#[test]
fn positions_agree_with_counting() {
    let mut random = nerode_testkit::Rng::with_seed(1);
    for _ in 0..500 {
        let text: String = (0..12)
            .map(|_| ["a", "é", "→", "😀", "\n", "\r", "\r\n"][random.usize(0..7)])
            .collect();
        let index = LineIndex::new(&text);
        for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
            if text[..offset].ends_with('\r') && text[offset..].starts_with('\n') {
                continue;
            }
            let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
            for unit in [ColumnUnit::Bytes, ColumnUnit::Chars, ColumnUnit::Utf16] {
                let column = width(before.rsplit('\n').next().unwrap(), unit);
                let position = LineColumn { line: before.matches('\n').count() as u32, column };
                assert_eq!(index.line_column(offset as u32, unit), position, "{text:?}");
                assert_eq!(index.offset(position, unit), offset as u32, "{text:?}");
            }
        }
    }
}

#[test]
fn positions_that_do_not_exist_move_back() {
    let index = LineIndex::new("a😀\r\nb");
    let offset = |line, column| index.offset(LineColumn { line, column }, ColumnUnit::Utf16);
    assert_eq!([offset(0, 2), offset(0, u32::MAX), offset(9, 0)], [1, 5, 8]);
    let columns = [3, 6, 99].map(|offset| index.line_column(offset, ColumnUnit::Chars).column);
    assert_eq!(columns, [1, 2, 1]);
    assert_eq!((index.line_of(u32::MAX), index.line_span(0)), (1, Span::new(0, 5)));
}
