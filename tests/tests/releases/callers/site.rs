use std::borrow::Cow;

use mangala_static::Site;

use super::Shared;

signatures! {
    Site::new => fn(Option<String>) -> Site;
    Site::respond => fn(&Site, &http::request::Parts) -> http::Response<Cow<'static, [u8]>>;
}

implements!([Site]: Shared);
