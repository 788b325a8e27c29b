//! Row access to, and row-by-row building of, sparse matrices.

/// A row-major sparse matrix.
pub type Sparse = sprs::CsMatI<f32, u32, usize>;

/// The ascending columns of one row.
#[inline]
pub fn row_indices(matrix: &Sparse, row: usize) -> &[u32] {
    row_parts(matrix, row).0
}

/// The columns and values of one row.
#[inline(always)]
pub fn row_parts(matrix: &Sparse, row: usize) -> (&[u32], &[f32]) {
    let span = matrix.indptr().outer_inds_sz(row);
    (&matrix.indices()[span.clone()], &matrix.data()[span])
}

#[inline]
pub fn row_entries(matrix: &Sparse, row: usize) -> impl Iterator<Item = (usize, f32)> + Clone {
    let (columns, values) = row_parts(matrix, row);
    columns.iter().zip(values).map(|(&column, &value)| (column as usize, value))
}

/// A matrix of ones at each row's columns.
///
/// # Panics
/// If a row's columns do not ascend, or reach `columns`.
pub fn indicator_matrix<R: IntoIterator<Item = u32>>(
    columns: usize,
    rows: impl IntoIterator<Item = R>,
) -> Sparse {
    from_rows(columns, rows.into_iter().map(|row| row.into_iter().map(|column| (column as usize, 1.0))))
}

/// `matrix` with the `hidden` rows emptied.
pub fn without_rows(matrix: &Sparse, hidden: &[u32]) -> Sparse {
    let mut kept = vec![true; matrix.rows()];
    hidden.iter().for_each(|&row| kept[row as usize] = false);
    let rows = kept.iter().enumerate().map(|(row, &kept)| row_entries(matrix, row).filter(move |_| kept));
    from_rows(matrix.cols(), rows)
}

/// A matrix from each row's columns, ascending, and values.
pub fn from_rows<R: IntoIterator<Item = (usize, f32)>>(
    columns: usize,
    rows: impl IntoIterator<Item = R>,
) -> Sparse {
    let (mut starts, mut entries) = (vec![0], (Vec::new(), Vec::new()));
    for row in rows {
        entries.extend(row.into_iter().map(|(column, value)| (column as u32, value)));
        starts.push(entries.0.len());
    }
    Sparse::new((starts.len() - 1, columns), starts, entries.0, entries.1)
}

/// The matrix of `entries`, which are (row, column, value) in ascending order without repeats.
pub(crate) fn from_entries(
    shape: (usize, usize),
    entries: impl IntoIterator<Item = (u32, u32, f32)>,
) -> Sparse {
    let mut starts = vec![0; shape.0 + 1];
    let counted = entries.into_iter().inspect(|&(row, ..)| starts[row as usize + 1] += 1);
    let (columns, values) = counted.map(|(_, column, value)| (column, value)).unzip();
    (0..shape.0).for_each(|row| starts[row + 1] += starts[row]);
    Sparse::new(shape, starts, columns, values)
}

/// For each row, the sum of `term` over its values.
pub fn row_sums(matrix: &Sparse, term: impl Fn(f32) -> f32) -> Vec<f32> {
    (0..matrix.rows()).map(|row| row_parts(matrix, row).1.iter().map(|&value| term(value)).sum()).collect()
}

/// The rows that have an entry, ascending.
pub fn filled_rows(matrix: &Sparse) -> Vec<u32> {
    (0..matrix.rows() as u32).filter(|&row| !row_indices(matrix, row as usize).is_empty()).collect()
}

/// The given `rows` of an indicator matrix.
pub fn select_rows(matrix: &Sparse, rows: &[u32]) -> Sparse {
    indicator_matrix(matrix.cols(), rows.iter().map(|&row| row_indices(matrix, row as usize).iter().copied()))
}

/// Each column's number of entries.
pub fn column_counts(matrix: &Sparse) -> Vec<usize> {
    let mut counts = vec![0; matrix.cols()];
    matrix.indices().iter().for_each(|&column| counts[column as usize] += 1);
    counts
}
