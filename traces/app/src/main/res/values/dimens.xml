<?xml version="1.0" encoding="utf-8"?>
<resources>
    <dimen name="gutter">16dp</dimen>
</resources>
