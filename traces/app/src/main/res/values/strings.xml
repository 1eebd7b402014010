<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="sign_in">Sign in</string>
    <string name="email">Email</string>
    <string name="password">Password</string>
    <string name="wrong_password">That password is wrong.</string>
    <string name="stay_signed_in">Stay signed in</string>
    <string name="walks">Walks</string>
</resources>
