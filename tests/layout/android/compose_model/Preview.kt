package androidx.compose.ui.tooling.preview

@Repeatable annotation class Preview(val widthDp: Int = -1, val heightDp: Int = -1, val showBackground: Boolean = false)
