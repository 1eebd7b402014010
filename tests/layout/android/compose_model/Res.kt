package androidx.compose.ui.res

import androidx.compose.ui.graphics.Painter

fun painterResource(id: Int) = Painter()
