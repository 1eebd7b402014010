package androidx.compose.foundation.lazy.grid

import androidx.compose.foundation.layout.*
import androidx.compose.foundation.lazy.Lazily
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import model.Spacing

// Their cells are compiled, and not laid out.

interface GridCells { class Fixed(count: Int) : GridCells }
class LazyGridScope

fun <T> LazyGridScope.items(items: List<T>, itemContent: @Composable (item: T) -> Unit) {}

@Composable fun LazyVerticalGrid(columns: GridCells, modifier: Modifier = Modifier, contentPadding: PaddingValues = PaddingValues(0.dp), reverseLayout: Boolean = false, content: LazyGridScope.() -> Unit) =
    Lazily(modifier, contentPadding, 1, Spacing(), 0f) {}

@Composable fun LazyHorizontalGrid(rows: GridCells, modifier: Modifier = Modifier, contentPadding: PaddingValues = PaddingValues(0.dp), reverseLayout: Boolean = false, content: LazyGridScope.() -> Unit) =
    Lazily(modifier, contentPadding, 0, Spacing(), 0f) {}
