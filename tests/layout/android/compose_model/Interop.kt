package androidx.compose.ui.viewinterop

import android.view.*
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import model.emit

@Composable fun <T : View> AndroidView(factory: (Context) -> T, modifier: Modifier = Modifier, update: (T) -> Unit = {}) =
    emit(modifier.steps, takesGivenSize = true)
