package androidx.compose.foundation.pager

import androidx.compose.foundation.layout.PaddingValues
import androidx.compose.foundation.lazy.Lazily
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import model.Spacing

class PagerState

@Composable fun rememberPagerState(pageCount: () -> Int) = PagerState()

@Composable fun HorizontalPager(state: PagerState, modifier: Modifier = Modifier, pageContent: @Composable (page: Int) -> Unit) =
    Lazily(modifier, PaddingValues(0.dp), 0, Spacing(), 0f) { item { pageContent(0) } }

@Composable fun VerticalPager(state: PagerState, modifier: Modifier = Modifier, pageContent: @Composable (page: Int) -> Unit) =
    Lazily(modifier, PaddingValues(0.dp), 1, Spacing(), 0f) { item { pageContent(0) } }
