package androidx.compose.ui.platform

import androidx.compose.ui.Modifier
import model.Step

fun Modifier.testTag(tag: String) = then(Step(tag = tag))
