package android.view

import android.graphics.Drawable
import model.resources

class Context { fun getDrawable(id: Int): Drawable? = resources[id].let { (width, height) -> Drawable(width.toInt(), height.toInt()) } }

open class View(context: Context)

class LayoutInflater {
    fun inflate(resource: Int, root: View?) = View(Context())

    companion object { fun from(context: Context) = LayoutInflater() }
}
