package androidx.compose.ui.platform

import androidx.compose.runtime.CompositionLocal
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.Density
import model.Step

val LocalContext = CompositionLocal(android.view.Context())
val LocalDensity = CompositionLocal<Density>(object : Density {})

fun Modifier.testTag(tag: String) = then(Step(tag = tag))
