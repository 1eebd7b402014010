package androidx.compose.ui.res

import androidx.compose.runtime.Composable
import androidx.compose.ui.geometry.Size
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.painter.*
import androidx.compose.ui.unit.Dp
import model.*

@Composable fun painterResource(id: Int): Painter = resources[id].let { (width, height) -> Picture(Size(width.toFloat(), height.toFloat())) }
@Composable fun stringResource(id: Int) = unhex(resources[id][0])
@Composable fun dimensionResource(id: Int) = Dp(resources[id][0].toFloat())
@Composable fun colorResource(id: Int) = Color.Black
