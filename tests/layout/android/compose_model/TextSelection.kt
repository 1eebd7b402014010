package androidx.compose.foundation.text.selection

import androidx.compose.foundation.layout.Box
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier

@Composable fun SelectionContainer(modifier: Modifier = Modifier, content: @Composable () -> Unit) =
    Box(modifier, propagateMinConstraints = true) { content() }
