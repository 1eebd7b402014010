package androidx.compose.runtime.saveable

fun <T> rememberSaveable(init: () -> T) = init()
