<hierarchy rotation="0"><node class="android.widget.FrameLayout" resource-id="org.example:id/screen" text="" package="org.example" bounds="[0,0][720,1280]">
<node class="android.widget.LinearLayout" resource-id="org.example:id/row" text="" package="org.example" bounds="[0,144][720,272]">
<node class="android.widget.TextView" resource-id="org.example:id/name" text="Ada" package="org.example" bounds="[32,184][152,232]">
</node>
<node class="android.widget.ImageView" resource-id="org.example:id/badge" text="" package="org.example" bounds="[224,184][272,232]">
</node>
</node>
<node class="android.widget.LinearLayout" resource-id="org.example:id/row" text="" package="org.example" bounds="[0,288][720,416]">
<node class="android.widget.TextView" resource-id="org.example:id/name" text="Ada" package="org.example" bounds="[32,328][160,376]">
</node>
<node class="android.widget.ImageView" resource-id="org.example:id/badge" text="" package="org.example" bounds="[224,328][272,376]">
</node>
</node>
<node class="android.widget.LinearLayout" resource-id="org.example:id/row" text="" package="org.example" bounds="[0,432][720,560]">
<node class="android.widget.TextView" resource-id="org.example:id/name" text="Ada" package="org.example" bounds="[32,472][168,520]">
</node>
<node class="android.widget.ImageView" resource-id="org.example:id/badge" text="" package="org.example" bounds="[224,472][272,520]">
</node>
</node>
</node></hierarchy>
