package androidx.compose.runtime.saveable

@androidx.compose.runtime.Composable fun <T> rememberSaveable(init: () -> T) = init()
