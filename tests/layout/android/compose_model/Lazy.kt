package androidx.compose.foundation.lazy

import androidx.compose.foundation.layout.*
import androidx.compose.foundation.scrolling
import androidx.compose.runtime.Composable
import androidx.compose.ui.*
import androidx.compose.ui.unit.*
import model.*

@DslMarker annotation class LazyScopeMarker

@LazyScopeMarker class LazyItemScope {
    fun Modifier.fillParentMaxWidth() = width(Dp(screen[0]))
    fun Modifier.fillParentMaxHeight() = height(Dp(screen[1]))
}

@LazyScopeMarker class LazyListScope {
    val rows = mutableListOf<@Composable LazyItemScope.() -> Unit>()
    fun item(content: @Composable LazyItemScope.() -> Unit) { rows.add(content) }
}

fun <T> LazyListScope.items(items: List<T>, key: ((item: T) -> Any)? = null, itemContent: @Composable LazyItemScope.(item: T) -> Unit) {
    require(key == null || items.distinctBy(key).size == items.size) { "Key was already used" }
    for (each in items) item { itemContent(each) }
}

fun <T> LazyListScope.itemsIndexed(items: List<T>, key: ((index: Int, item: T) -> Any)? = null, itemContent: @Composable LazyItemScope.(index: Int, item: T) -> Unit) =
    items(items.withIndex().toList(), key?.let { { (at, item) -> key(at, item) } }) { (at, item) -> itemContent(at, item) }

@Composable fun Lazily(modifier: Modifier, padding: PaddingValues, axis: Int, spacing: Spacing, pull: Float, content: LazyListScope.() -> Unit) {
    val nodes = nodesOf { LazyListScope().apply(content).rows.forEach { LazyItemScope().it() } }
    emit(modifier.scrolling(axis).padding(padding).steps) {
        check(!askingIntrinsics) { "A SubcomposeLayout was asked for an intrinsic size" }
        line(nodes, it, axis, spacing, pull)
    }
}

@Composable fun LazyColumn(
    modifier: Modifier = Modifier,
    contentPadding: PaddingValues = PaddingValues(0.dp),
    reverseLayout: Boolean = false,
    verticalArrangement: Arrangement.Vertical = Arrangement.Top,
    horizontalAlignment: Alignment.Horizontal = Alignment.Start,
    content: LazyListScope.() -> Unit,
) = Lazily(modifier, contentPadding, 1, verticalArrangement.spacing, horizontalAlignment.pull, content)

@Composable fun LazyRow(
    modifier: Modifier = Modifier,
    contentPadding: PaddingValues = PaddingValues(0.dp),
    reverseLayout: Boolean = false,
    horizontalArrangement: Arrangement.Horizontal = Arrangement.Start,
    verticalAlignment: Alignment.Vertical = Alignment.Top,
    content: LazyListScope.() -> Unit,
) = Lazily(modifier, contentPadding, 0, horizontalArrangement.spacing, verticalAlignment.pull, content)
