package androidx.compose.foundation.shape

import androidx.compose.ui.graphics.Shape
import androidx.compose.ui.unit.Dp

fun RoundedCornerShape(size: Dp) = Shape()
fun RoundedCornerShape(topStart: Dp, topEnd: Dp, bottomEnd: Dp, bottomStart: Dp) = Shape()
val CircleShape = Shape()
